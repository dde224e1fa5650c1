[(identifier) (type_identifier)] @word
[(import_declaration) (package_declaration)] @import
(element_value_pair key: (_) @keyword)
(labeled_statement . (identifier) @label)

[
  (block) (constructor_body) (for_statement) (enhanced_for_statement) (try_with_resources_statement)
  (catch_clause) (switch_block) (switch_rule)
] @block
(class_declaration name: (_) @name superclass: (superclass (_) @supertype)?) @class
[(enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(_ interfaces: (super_interfaces (type_list (_) @supertype))) @class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @interface
(interface_declaration (extends_interfaces (type_list (_) @supertype))) @interface
(object_creation_expression type: (_) @supertype (class_body) @class)
(enum_declaration name: (_) @supertype body: (enum_body (enum_constant body: (_) @class)))
(type_parameter (type_identifier) @name) @type_parameter
(type_parameter (type_identifier) @name (type_bound (_) @type @bound))

(method_declaration type: (_) @type name: (_) @name) @function
(annotation_type_element_declaration type: (_) @type name: (_) @name) @function
(constructor_declaration name: (_) @name (#set! name "constructor")) @function
(compact_constructor_declaration name: (_) @name (#set! name "constructor")) @function
(lambda_expression body: (_) @value) @function
(return_statement (_) @result)

(formal_parameter type: (_) @type name: (_) @name) @parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @name) (#set! rest "each")) @parameter
(lambda_expression parameters: (identifier) @name @parameter)
(inferred_parameters (identifier) @name @parameter)
(_ type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value) @variable)
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @name) @variable))
(enhanced_for_statement type: (_) @type name: (_) @name value: (_) @value (#set! via "element")) @variable
(resource type: (_) @type name: (_) @name value: (_) @value) @variable
(catch_formal_parameter (catch_type) @type name: (_) @name) @variable
(instanceof_expression right: (_) @type name: (_) @name) @variable
(type_pattern . (_) @type . (identifier) @name) @variable

(method_invocation !object name: (_) @callee arguments: (_) @arguments) @call
(method_invocation
  object: (_) @of type_arguments: (_)? @type_arguments name: (_) @name arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_) @arguments (#set! new)) @call
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @call
(method_reference . (_) @of (identifier) @name . (#set! call)) @member
(field_access object: (_) @type field: (this)) @instance
(field_access object: (_) @of field: (_) @name) @member
(scoped_type_identifier . (_) @of (type_identifier) @name .) @member
(scoped_identifier scope: (_) @of name: (_) @name) @member
(generic_type . (_) @value (type_arguments) @type_arguments) @generic
(array_access array: (_) @of index: (_) @item) @index
(cast_expression type: (_) @type value: (_) @value) @instance
[(parenthesized_expression) (assignment_expression) (wildcard) (annotated_type)] @same
(ternary_expression consequence: (_) @item alternative: (_) @item) @either
(catch_type) @either
[(array_type element: (_) @item) (array_creation_expression type: (_) @item)] @builtin
(class_literal . (_) @item (#set! type "Class")) @builtin
(binary_expression operator: "+") @sum
((binary_expression) @builtin (#set! type "String"))

(string_literal) @text
(element_value_array_initializer) @list
(element_value_pair key: (_) @key value: (_) @value) @pair
(annotation name: (_) @callee arguments: (_) @arguments (#set! annotation)) @call
(marker_annotation name: (_) @callee (#set! annotation)) @call
