(type_identifier) @word

(abstract_class_declaration name: (_) @name) @class
(_ (class_heritage (extends_clause) @supertype)) @class
(_ (class_heritage (implements_clause (_) @supertype))) @class
(extends_clause value: (_) @value type_arguments: (_)? @type_arguments) @generic
(interface_declaration name: (_) @name) @interface
(interface_declaration (extends_type_clause type: (_) @supertype)) @interface
(object_type) @interface
(enum_declaration name: (_) @name) @class
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @variable)
(internal_module name: (identifier) @name) @namespace
(type_alias_declaration name: (_) @name value: (_) @type) @alias
(type_parameter name: (_) @name constraint: (_)? @type value: (_)? @value) @type_parameter
(mapped_type_clause name: (_) @name) @type_parameter
(infer_type . (type_identifier) @name) @type_parameter

(function_signature name: (_) @name) @function
(method_signature name: (_) @name) @function
(method_signature "get" (#set! getter)) @function
(abstract_method_signature name: (_) @name) @function
(call_signature (#set! name "()")) @function
(construct_signature type: (_)? @type (#set! name "()")) @function
(constructor_type type: (_) @type) @function
(function_type) @function
(_ parameters: (_) return_type: (_) @type) @function

(required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value) @parameter
(required_parameter pattern: (rest_pattern) @name (#set! rest)) @parameter
(optional_parameter pattern: (_) @name type: (_)? @type (#set! optional)) @parameter
(_ [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_)? @type value: (_)? @value) @field
(variable_declarator name: (_) @name type: (_) @type) @variable
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @variable
(property_signature name: (_) @name type: (_)? @type) @variable
; `paste: App["paste"]` is that very member.
(property_signature name: (_) @name type: (type_annotation [(lookup_type) (type_query)] @value)) @variable
(export_statement "=" (_) @value (#set! name "default")) @export

(call_expression type_arguments: (_) @type_arguments) @call
(new_expression type_arguments: (_) @type_arguments) @call
(as_expression . (_) @value . "as" . "const") @same
(as_expression . (_) @value (_) @type .) @instance
; `<T>value`, which the grammar for TSX has no name for.
(_ . (type_arguments (_) @type)) @instance
(satisfies_expression . (_) @value (_) @type .) @same
[
  (non_null_expression) (type_annotation) (parenthesized_type) (readonly_type) (optional_type) (constraint)
  (default_type) (literal_type) (type_query)
] @same
(tuple_type (required_parameter type: (_) @value) @same)
(generic_type name: (_) @value type_arguments: (_) @type_arguments) @generic
(nested_type_identifier module: (_) @of name: (_) @name) @member
(lookup_type . (_) @of (literal_type (string) @name)) @member
(lookup_type . (_) @of . (_) @item) @index
(array_type (_) @item) @builtin
(object_type . (index_signature index_type: (_) @item type: (_) @item) . (#set! type "Record")) @builtin
(tuple_type) @tuple
(rest_type) @element
(union_type) @either
(conditional_type consequence: (_) @item alternative: (_) @item) @either
(intersection_type) @both
