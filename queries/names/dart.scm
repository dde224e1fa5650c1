[(identifier) (type_identifier) (identifier_dollar_escaped)] @word
[(import_or_export) (part_directive) (part_of_directive) (library_name)] @import
(named_argument (label (identifier) @keyword))

[(block) (for_statement) (for_element) (switch_statement_case) (switch_expression_case) (if_statement)] @block
[(class_definition) (mixin_declaration) (enum_declaration) (extension_declaration) (extension_type_declaration) (type_alias)] @expand.type
(type_parameter . (type_identifier) @name (type_bound . (type_identifier) @type)?) @type_parameter

[
  (function_signature) (getter_signature) (setter_signature) (operator_signature) (constructor_signature)
  (constant_constructor_signature) (factory_constructor_signature) (redirecting_factory_constructor_signature)
] @expand.function
(function_expression) @function
(function_expression body: (_ "=>" (_) @value .)) @function
(function_type) @expand.functionType
(formal_parameter) @expand.parameter

[(initialized_variable_definition) (initialized_identifier_list) (static_final_declaration_list) (for_loop_parts)] @expand.variables
(catch_parameters (identifier) @name @variable)
(variable_pattern (type_identifier)? @type (identifier) @name) @variable
(pattern_variable_declaration (_ (constant_pattern . (identifier) @name .) @variable))
(field_initializer . (identifier) @name @member (#set! own))

[(unconditional_assignable_selector) (conditional_assignable_selector) (cascade_selector) (argument_part)] @expand.link
[(selector "!") (selector (type_arguments))] @expand.link
[(new_expression) (const_object_expression) (constructor_invocation) (redirection) (initializer_list_entry (super))] @expand.new
[(conditional_expression) (if_null_expression)] @expand.choice
(type_cast) @expand.cast
(type_test) @expand.test
(await_expression) @awaited
[(unary_expression (await_expression)) (parenthesized_expression) (argument) (assignment_expression) (assignable_expression)] @same
(named_argument (label (identifier) @key) (_) @value .) @pair
(list_literal) @expand.list

(string_literal) @text
