[(comment) (documentation_comment)] @comment
(string_literal) @prose
(template_substitution) @code
(annotation) @decorator

(import_specification [(configurable_uri . (uri) @specifier) (uri) @specifier]) @import
(import_specification (configurable_uri (configuration_uri (uri) @specifier)) (#set! form "variant")) @import
(library_export (configurable_uri (configuration_uri (uri) @specifier)) (#set! reexport "true") (#set! form "variant")) @import
(library_export (configurable_uri . (uri) @specifier) (#set! reexport "true")) @import
(part_directive (uri) @specifier (#set! reexport "true") (#set! form "part")) @import

[(class_definition) (extension_type_declaration)] @definition.class
(mixin_declaration (identifier) @name (class_body) @body) @definition.trait
(enum_declaration) @definition.enum
(extension_declaration class: (_) @name) @definition.extension
(type_alias (type_identifier) @name . ["=" (type_parameters) (formal_parameter_list)]) @definition.type

; A body is not inside its function's node, but follows it.
([(function_signature) (getter_signature) (setter_signature)] @definition.function . (function_body) @body)
((method_signature
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (operator_signature "operator" @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ] @head) @definition.method
  .
  (function_body) @body)
(declaration
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (operator_signature "operator" @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ] @head) @definition.method

(declaration (_ [(static_final_declaration . (identifier) @name . (_)? @value) (initialized_identifier . (identifier) @name . (_)? @value)] @definition.variable)) @wrapper
(program (_ [(static_final_declaration . (identifier) @name . (_)? @value) (initialized_identifier . (identifier) @name . (_)? @value)] @definition.variable) @list)

(expression_statement
  .
  (identifier) @_runner
  .
  (selector (argument_part (arguments . (argument . (string_literal) @name))))
  (#any-of? @_runner "test" "group" "testWidgets")) @definition.test

(enum_constant) @definition.constant
