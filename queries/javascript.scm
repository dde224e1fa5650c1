(field_definition
  property: (_) @name
  value: [(arrow_function) (function_expression)] @function) @definition.method
(field_definition property: (_) @name) @definition.field
