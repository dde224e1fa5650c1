; What Objective-C adds to c.scm.

(class_interface "@interface" . (identifier) @name (#set! declarationOnly "true")) @definition.class
(class_implementation "@implementation" . (identifier) @name) @definition.class
(protocol_declaration "@protocol" . (identifier) @name) @definition.interface

; A method goes by the first word of its selector.
(method_declaration ["-" "+"] . (method_type)? . (identifier) @name) @definition.method
(method_definition ["-" "+"] . (method_type)? . (identifier) @name (compound_statement) @body) @definition.method
(property_declaration (struct_declaration (struct_declarator . (_) @name))) @definition.field

(call_expression
  function: (identifier) @_runner
  arguments: (argument_list . (string_literal) @name . (block_literal))
  (#any-of? @_runner "describe" "context" "it")) @definition.test

(method_parameter (identifier) @local)
