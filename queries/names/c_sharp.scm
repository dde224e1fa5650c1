(identifier) @word
(using_directive) @import
[(namespace_declaration name: (_) @import) (file_scoped_namespace_declaration name: (_) @import)]
[(argument name: (_) @keyword) (attribute_argument name: (_) @keyword) (labeled_statement . (identifier) @label)]
[(anonymous_object_creation_expression (identifier) @keyword . "=") (subpattern . (identifier) @keyword . ":")]

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_body) (switch_expression_arm)] @block
[
  (class_declaration name: (_) @name) (struct_declaration name: (_) @name) (record_declaration name: (_) @name)
  (enum_declaration name: (_) @name)
] @class
[
  (class_declaration (base_list [(identifier) (generic_name) (qualified_name)] @supertype)) (struct_declaration (base_list [(identifier) (generic_name) (qualified_name)] @supertype))
  (record_declaration (base_list (_) @supertype))
] @class
([(class_declaration (modifier) @_modifier) (struct_declaration (modifier) @_modifier)] @class
  (#eq? @_modifier "partial") (#set! partial))
(interface_declaration name: (_) @name) @interface
(interface_declaration (base_list (_) @supertype)) @interface
(extension_declaration (receiver_parameter type: (_) @receiver) (extension_body) @extension) @block
(type_parameter name: (_) @name) @type_parameter
(type_parameter_constraints_clause . (identifier) @name (type_parameter_constraint type: (_) @type) @bound)

(method_declaration returns: (_) @type name: (_) @name) @function
(method_declaration
  parameters: (parameter_list . (parameter (modifier) @_modifier type: (_) @receiver))
  (#eq? @_modifier "this")) @function
(local_function_statement type: (_) @type name: (_) @name) @function
(delegate_declaration type: (_) @type name: (_) @name (#set! type)) @function
(indexer_declaration type: (_) @type (#set! name "this[]")) @function
(constructor_declaration name: (_) @name (#set! name "constructor")) @function
[(operator_declaration) (conversion_operator_declaration) (anonymous_method_expression) (accessor_declaration)] @function
(lambda_expression body: _ @value) @function
; `this` and `base` are anonymous nodes, which `(_)` does not match.
(return_statement [(_) "this"] @result)

(parameter type: (_)? @type name: (_) @name) @parameter
(parameter name: (_) @name "=" . (_) @value) @parameter
(parameter_list type: (_) @type . name: (_) @name @parameter (#set! rest))
(implicit_parameter) @name @parameter
(receiver_parameter type: (_) @type name: (_) @name) @variable
(variable_declaration type: (_) @type (variable_declarator . (_) @name) @variable)
(variable_declarator . (_) @name "=" . _ @value) @variable
[(property_declaration type: (_) @type name: (_) @name) (event_declaration type: (_) @type name: (_) @name)] @variable
(enum_declaration name: (_) @type body: (_ (enum_member_declaration name: (_) @name) @variable))
(foreach_statement type: (_)? @type left: (_) @name right: _ @value (#set! via "element")) @variable
[
  (catch_declaration type: (_) @type name: (_) @name) (declaration_pattern type: (_) @type name: (_) @name)
  (recursive_pattern type: (_) @type name: (_) @name)
] @variable
; The grammar takes the argument of `f(a * b)` for a pointer named `b`.
((declaration_expression type: (_) @type name: (_) @name) @variable (#not-match? @type "[*]$"))
(from_clause . (identifier) @name . (_) @value . (#set! via "element")) @variable

(object_creation_expression
  type: (_) @of
  initializer: (initializer_expression (assignment_expression left: (identifier) @name @member)))
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_)? @arguments (#set! new)) @call
(member_access_expression
  expression: _ @of name: [(identifier) @name (generic_name (identifier) @name (_) @type_arguments)]) @member
(conditional_access_expression
  condition: _ @of
  (member_binding_expression name: [(identifier) @name (generic_name (identifier) @name (_) @type_arguments)])) @member
(qualified_name . (_) @of . [(identifier) @name (generic_name (identifier) @name (_) @type_arguments)]) @member
(generic_name (identifier) @value (type_argument_list) @type_arguments) @generic
(element_access_expression expression: _ @of subscript: (_ (_) @item)) @index
(conditional_access_expression condition: _ @of (element_binding_expression) @item) @index
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type)] @instance
(array_creation_expression . (array_type) @type) @instance
(argument name: (_) @key [(_) "this"] @value .) @pair
[(argument "this" @value) (parenthesized_expression "this" @value) (assignment_expression right: "this" @value)] @same
(primary_constructor_base_type . (_) @value) @same
[
  (parenthesized_expression) (assignment_expression) (argument) (nullable_type)
  (postfix_unary_expression) (alias_qualified_name)
] @same
(await_expression) @awaited
(conditional_expression consequence: _ @item alternative: _ @item) @either
(binary_expression "??") @either
[(tuple_pattern) (tuple_expression) (tuple_type)] @tuple
(tuple_element type: (_) @value) @same
(array_type type: (_) @item) @builtin
(implicit_array_creation_expression (initializer_expression . (string_literal)) @value) @same
[(initializer_expression . (string_literal)) (collection_expression)] @list
[(collection_element) (expression_element)] @same
(implicit_array_creation_expression (initializer_expression . (_) @item)) @builtin
((typeof_expression) @builtin (#set! type "Type"))
(constructor_initializer ["base" "this"] @callee (argument_list) @arguments) @call

[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @text
(interpolated_string_expression (interpolation . (interpolation_brace) . (_) @hole)) @text
(binary_expression operator: "+") @sum
(attribute_argument name: (_) @key (_) @value .) @pair
(attribute_argument) @same
(attribute name: (_) @callee (attribute_argument_list)? @arguments (#set! annotation)) @call
