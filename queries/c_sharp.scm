(comment) @comment
[
  (string_literal)
  (verbatim_string_literal)
  (raw_string_literal)
  (character_literal)
  (interpolated_string_expression)
  (preproc_arg)
] @prose
(interpolation) @code
(attribute_list) @decorator

(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(using_directive [(identifier) (qualified_name) (generic_name) (alias_qualified_name)] @specifier .) @import

[(struct_declaration) (record_declaration "struct")] @definition.struct
[(class_declaration) (record_declaration)] @definition.class
(interface_declaration) @definition.interface
(enum_declaration) @definition.enum
(delegate_declaration) @definition.type

(constructor_declaration (constructor_initializer) @body) @definition.method
[(method_declaration) (constructor_declaration) (destructor_declaration)] @definition.method
(operator_declaration "operator" @name) @definition.method
(conversion_operator_declaration "operator" @name) @definition.method
(local_function_statement) @definition.function

(property_declaration [(accessor_list) (arrow_expression_clause)] @body) @definition.field
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @definition.field
(event_declaration (accessor_list) @body) @definition.field

(field_declaration
  (variable_declaration
    (variable_declarator name: (_) @name "=" . (_) @value) @definition.field)) @wrapper
(field_declaration (variable_declaration (variable_declarator . (identifier) @name) @definition.field)) @wrapper
(event_field_declaration (variable_declaration (variable_declarator . (identifier) @name) @definition.field)) @wrapper
(enum_member_declaration) @definition.constant

; A route's inline handler.
(invocation_expression
  function: (member_access_expression name: (identifier) @name)
  arguments: (argument_list . (argument (string_literal) @path) (argument (lambda_expression) @definition.handler) .)
  (#match? @name "^Map(Get|Post|Put|Patch|Delete)$"))
