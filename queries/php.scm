(comment) @comment
[(string) (encapsed_string) (heredoc) (nowdoc) (text)] @prose
(encapsed_string [(member_call_expression) (member_access_expression)] @code)
(attribute_list) @decorator

(namespace_definition name: (_) @name) @namespace
(namespace_use_declaration) @import
[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @import

(class_declaration) @definition.class
(interface_declaration) @definition.interface
(trait_declaration) @definition.trait
(enum_declaration) @definition.enum
(function_definition) @definition.function
(method_declaration) @definition.method

(const_declaration (const_element . (name) @name . (_) @value) @definition.constant) @wrapper
(property_declaration
  (property_element name: (variable_name (name) @name) default_value: (_)? @value) @definition.field) @wrapper

(expression_statement
  (function_call_expression
    function: (name) @_runner
    arguments: (arguments . (argument [(string) (encapsed_string)] @name) . (argument))
    (#any-of? @_runner "it" "test" "describe")) @definition.test)
(enum_case) @definition.constant

; A route's inline handler.
(scoped_call_expression
  scope: (name) @_router
  name: (name) @name
  arguments: (arguments
    . (argument [(string) (encapsed_string)] @path) . (argument [(anonymous_function) (arrow_function)] @definition.handler))
  (#eq? @_router "Route") (#any-of? @name "get" "post" "put" "patch" "delete" "options" "any"))
