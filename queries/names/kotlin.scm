[(simple_identifier) (type_identifier) (interpolated_identifier)] @word
[(import_header) (package_header)] @import
(value_argument . (simple_identifier) @keyword . "=")

[(control_structure_body) (for_statement) (when_expression) (catch_block) (finally_block) (anonymous_initializer)] @block
(try_expression (statements) @block)
; A companion is no scope: its members are reached through its class.
(class_declaration "interface" (type_identifier) @name) @interface
(class_declaration ["class" "enum"] (type_identifier) @name) @class
(object_declaration (type_identifier) @name) @class
(object_literal) @class @expand.object
(class_declaration "interface" (delegation_specifier (user_type) @supertype)) @interface
(class_declaration
  "class" (delegation_specifier [(user_type) @supertype (_ . (user_type) @supertype)])) @class
(object_declaration (delegation_specifier [(user_type) @supertype (_ . (user_type) @supertype)])) @class
(object_literal (delegation_specifier [(user_type) @supertype (_ . (user_type) @supertype)])) @class
(class_declaration (modifiers (platform_modifier)) "class" (#set! partial)) @class
(class_declaration (modifiers (platform_modifier)) "interface" (#set! partial)) @interface
(object_declaration (modifiers (platform_modifier)) (#set! partial)) @class
(class_declaration (type_identifier) @supertype (enum_class_body (enum_entry (class_body) @class)))
(type_alias (type_identifier) @name "=" . (_) @type) @alias
(type_parameter (type_identifier) @name (user_type)? @type) @type_parameter

(function_declaration [(user_type) (nullable_type) (function_type) (parenthesized_type)] @receiver (simple_identifier) (#set! lexical)) @extension
(property_declaration [(user_type) (nullable_type)] @receiver (variable_declaration) (#set! lexical)) @extension
(function_declaration (simple_identifier) @name . (function_value_parameters)) @function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @type) @function
(function_declaration (function_body "=" . (_) @value)) @function
[(secondary_constructor) (getter) (setter) (anonymous_function)] @function
; The accessors of an extension property may follow its node.
((property_declaration [(user_type) (nullable_type)] @receiver) . [(getter) (setter)] @extension (#set! lexical))
((property_declaration [(user_type) (nullable_type)] @receiver) . (getter) . (setter) @extension (#set! lexical))
((lambda_literal) @function @expand.it (#set! rebound))
(lambda_literal (statements (_) @value .)) @function
(property_declaration (variable_declaration (simple_identifier) @name) @variable (getter (function_body "=" . (_) @value)))
(function_type [(type_identifier) (user_type)]? @receiver (function_type_parameters) . (_) @type) @function
(function_type_parameters [(user_type) (nullable_type) (function_type)] @type @parameter)
(function_type_parameters (parameter (simple_identifier) @name . (_) @type) @parameter)

(function_value_parameters (parameter . (simple_identifier) @name (_) @type .) @parameter)
(function_value_parameters (parameter . (simple_identifier) @name) @parameter . "=" (#set! optional))
(function_value_parameters
  (parameter_modifiers) @_modifiers . (parameter . (simple_identifier) @name) @parameter
  (#match? @_modifiers "vararg") (#set! rest "each"))
; An override has the defaults of what it overrides.
(function_declaration
  (modifiers (member_modifier) @_modifier) (function_value_parameters (parameter . (simple_identifier) @name) @parameter)
  (#eq? @_modifier "override") (#set! inherits))
(parameter_with_optional_type (simple_identifier) @name) @variable
(class_parameter (binding_pattern_kind) . (simple_identifier) @name . (_) @type) @variable
((class_parameter (simple_identifier) @name . [(user_type) (nullable_type) (function_type)] @type) @parameter
  (#not-match? @parameter "\\bva[lr]\\s"))
(lambda_parameters (variable_declaration (simple_identifier) @name (_)? @type) @parameter)
([
  (property_declaration (variable_declaration (simple_identifier) @name (_)? @type) @variable)
  (multi_variable_declaration (variable_declaration (simple_identifier) @name (_)? @type) @variable)
  (for_statement (variable_declaration (simple_identifier) @name (_)? @type) @variable)
  (when_subject (variable_declaration (simple_identifier) @name (_)? @type) @variable)
])
(property_declaration
  (variable_declaration (simple_identifier) @name) @variable
  (property_delegate (call_expression . (_) @_how (call_suffix (annotated_lambda (lambda_literal (statements (_) @value .))))))
  (#eq? @_how "lazy"))
(if_expression . (check_expression . (simple_identifier) @name "is" (_) @type) @narrowing . (_) @within)
(when_entry . (when_condition (check_expression . (simple_identifier) @name "is" (_) @type)) @narrowing . (control_structure_body) @within)
(conjunction_expression . (check_expression . (simple_identifier) @name "is" (_) @type) @narrowing . (_) @within)
(if_expression . (check_expression . (simple_identifier) @name "!is" (_) @type) . (_ (jump_expression))) @narrowing
(when_expression
  (when_subject . (simple_identifier) @name .) (when_entry . (when_condition (type_test "is" (_) @type)) @narrowing . (control_structure_body) @within))
(property_declaration (variable_declaration (simple_identifier) @name) @variable "=" . (_) @value)
(when_subject (variable_declaration (simple_identifier) @name) @variable "=" . (_) @value)
(for_statement (variable_declaration (simple_identifier) @name) @variable . (_) @value (#set! via "element"))
(catch_block (simple_identifier) @name . (user_type) @type) @variable
(class_declaration (type_identifier) @type (enum_class_body (enum_entry (simple_identifier) @name) @variable))

; `f(a) { … }` is one call, though the grammar makes it two.
(call_expression . (call_expression (call_suffix (value_arguments) .)) @value @call (call_suffix . (annotated_lambda) @trailing)) @same
(call_expression . (_) @callee (call_suffix (type_arguments)? @type_arguments (value_arguments)? @arguments (annotated_lambda)? @trailing)) @call
(constructor_invocation (user_type) @callee (value_arguments) @arguments (#set! new)) @call
(infix_expression . (_) @of . (simple_identifier) @name @member . (_) (#set! call))
(navigation_expression . (_) @of (navigation_suffix (simple_identifier) @name)) @member
(directly_assignable_expression . (_) @of . (navigation_suffix (simple_identifier) @name) @member)
(callable_reference (type_identifier) @of (simple_identifier) @name (#set! call)) @member
(directly_assignable_expression (_) (_) @of . (navigation_suffix (simple_identifier) @name) @member)
(user_type (type_identifier) @of . (type_identifier) @name @member)
(user_type (type_identifier) @value .) @same
(user_type (type_identifier) @value . (type_arguments) @type_arguments .) @generic
(value_argument . (simple_identifier) @key . "=" (_) @value) @pair
(this_expression (type_identifier) @expand.this)
(indexing_expression . (_) @of) @index
(elvis_expression) @either
(if_expression (control_structure_body) @item "else" (control_structure_body) @item) @either
((long_literal) @builtin (#set! type "Long"))
((jump_expression) @builtin (#set! type "never"))
(as_expression . (_) @value (_) @type .) @instance
(postfix_expression . (_) @value "!!") @same
(nullable_type (user_type) @value) @same
[(parenthesized_expression) (parenthesized_type) (type_projection) (value_argument) (annotated_lambda) (control_structure_body) (statements)] @same
(nullable_type (parenthesized_type) @value) @same

(string_literal) @text
(string_literal [(interpolated_identifier) (interpolated_expression)] @hole) @text
[(additive_expression (string_literal) "+") (additive_expression "+" (string_literal))] @sum
(collection_literal) @list
(interpolated_expression) @same
(annotation (constructor_invocation (#set! annotation)) @call)
(annotation (user_type) @callee (#set! annotation)) @call
