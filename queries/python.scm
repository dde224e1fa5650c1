(comment) @comment
(string) @prose
(interpolation) @code
(decorator) @decorator

(class_definition) @definition.class
(function_definition) @definition.function
(type_alias_statement . (type) @name (type) @value) @definition.type

(assignment left: (identifier) @name right: (_) @value) @definition.variable
(assignment left: (identifier) @name !right) @definition.variable
(assignment left: (pattern_list (identifier) @name) right: (_) @value) @definition.variable

(import_statement) @import
(import_from_statement module_name: (_) @specifier) @import

(if_statement
  condition: [(identifier) (attribute)] @_condition
  consequence: (_) @deferred
  (#match? @_condition "TYPE_CHECKING$"))
