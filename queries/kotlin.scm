[(line_comment) (multiline_comment)] @comment
[(string_literal) (character_literal)] @prose
[(interpolated_expression) (interpolated_identifier)] @code
(annotation) @decorator

(package_header (identifier) @name) @namespace
(import_header (identifier) @specifier) @import

(class_declaration (type_identifier) @name [(class_body) (enum_class_body)]? @body) @definition.class
(object_declaration (type_identifier) @name (class_body)? @body) @definition.class
(companion_object (type_identifier) @name (class_body)? @body) @definition.class
(type_alias (type_identifier) @name) @definition.type
(function_declaration (simple_identifier) @name . (function_value_parameters) (function_body)? @body) @definition.function
(secondary_constructor "constructor" @name (function_value_parameters) @parameters) @definition.method

(source_file
  (property_declaration (variable_declaration . (simple_identifier) @name) @declared ("=" . (_) @value)?) @definition.variable)
(class_body
  (property_declaration (variable_declaration . (simple_identifier) @name) @declared ("=" . (_) @value)?) @definition.variable)
(enum_class_body
  (property_declaration (variable_declaration . (simple_identifier) @name) @declared ("=" . (_) @value)?) @definition.variable)
(enum_entry (simple_identifier) @name (class_body)? @body) @definition.constant

; A route's inline handler.
(call_expression
  . [
    (simple_identifier) @name
    (call_expression . (simple_identifier) @name (call_suffix (value_arguments . (value_argument (string_literal) @path) .)))
  ]
  (call_suffix . (annotated_lambda (lambda_literal) @definition.handler))
  (#any-of? @name "get" "post" "put" "patch" "delete" "webSocket"))
