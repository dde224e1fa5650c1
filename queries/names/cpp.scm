(namespace_identifier) @word

[(for_range_loop) (catch_clause)] @block
(namespace_definition) @expand.namespace
(class_specifier body: (_)) @expand.type
(class_specifier name: (_) @value !body) @same
(alias_declaration name: (_) @name type: (_) @type) @alias
(namespace_alias_definition name: (_) @name . (_) @type) @alias
(nested_namespace_specifier . (_) @of . (namespace_identifier) @name . (#set! path)) @member
(using_declaration "namespace" (_) @value) @using
(using_declaration . "using" . (qualified_identifier) @value (#set! one)) @using
(template_declaration
  parameters: (_ [
    (type_parameter_declaration (type_identifier) @name)
    (optional_type_parameter_declaration name: (_) @name)
    (variadic_type_parameter_declaration (type_identifier) @name)
    (parameter_declaration declarator: (identifier) @name)
    (optional_parameter_declaration declarator: (identifier) @name)
  ] @type_parameter)
  [(function_definition) (declaration declarator: (_ (parameter_list))) (class_specifier body: (_)) (struct_specifier body: (_))])

(lambda_expression) @function
(lambda_expression declarator: (_ parameters: (_) @expand.parameters))
(lambda_capture_initializer left: (_) @name right: (_) @value) @variable
(catch_clause parameters: (_) @expand.parameters)
(for_range_loop) @expand.loop
(structured_binding_declarator) @tuple
(lambda_expression body: (_ (return_statement (_) @result)))
(function_definition type: (placeholder_type_specifier) body: (_ (return_statement (_) @result)))

(qualified_identifier) @expand.path
; `this` is a plain pointer, even in a class that has `operator->`.
(field_expression argument: (_) @_of "->" field: [(field_identifier) (template_method) (dependent_name (template_method))] (#not-eq? @_of "this") (#set! pointer)) @member
(field_expression
  argument: (_) @of
  field: [
    (template_method name: (_) @name arguments: (_) @type_arguments)
    (dependent_name (template_method name: (_) @name arguments: (_) @type_arguments))
  ]) @member
(field_initializer . (field_identifier) @name @member (#not-match? @name "^[A-Z]") (#set! own))
(field_initializer . (field_identifier) @callee (#match? @callee "^[A-Z]") (#set! new)) @call
(call_expression function: (template_function name: (_) @_cast arguments: (_ . (_) @gives)) (#match? @_cast "_cast$")) @call
[(template_type name: (_) @value arguments: (_) @type_arguments) (template_function name: (_) @value arguments: (_) @type_arguments)] @generic
(new_expression type: (_) @callee arguments: (_)? @arguments (#set! new)) @call
(compound_literal_expression type: (_) @callee value: (_) @arguments (#set! new)) @call
(dependent_type) @same

(raw_string_literal) @text
