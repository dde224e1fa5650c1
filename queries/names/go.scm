[(identifier) (type_identifier)] @word
(import_declaration) @import
(keyed_element . (literal_element (identifier) @keyword))
(literal_element (literal_value) @nested)

[
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case)
] @block
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec type: (interface_type (type_elem . (_) @supertype .))) @interface
(type_spec name: (_) @name type: (struct_type)) @class
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @supertype)))) @class
(type_spec
  name: (_) @name
  type: [
    (type_identifier) (qualified_type) (generic_type) (slice_type) (array_type) (map_type) (channel_type)
    (function_type) (pointer_type)
  ] @supertype) @class
(type_alias name: (_) @name type: (_) @type) @alias
[
  (slice_type (struct_type) @class) (array_type (struct_type) @class) (map_type (struct_type) @class)
  (composite_literal (struct_type) @class) (field_declaration (struct_type) @class) (var_spec (struct_type) @class)
  (pointer_type (struct_type) @class) (parameter_declaration (struct_type) @class)
]
[(type_assertion_expression (interface_type) @interface) (parameter_declaration (interface_type) @interface)]
(type_parameter_declaration name: (_) @name type: (_) @type) @type_parameter

(function_declaration name: (_) @name result: (_)? @type) @function
(method_declaration name: (_) @name result: (_)? @type) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @receiver))) @extension
(method_elem name: (_) @name result: (_)? @type) @function
(func_literal result: (_)? @type) @function
(function_type result: (_)? @type) @function

(_ parameters: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @parameter))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @parameter))
(variadic_parameter_declaration name: (_)? @name type: (_) @type (#set! rest "each")) @parameter
(_ receiver: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @variable))
(_ result: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @variable))
(field_declaration name: (_) @name type: (_) @type) @variable
(field_declaration
  !name
  type: [
    (type_identifier) @name
    (qualified_type name: (_) @name)
    (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
  ] @type) @variable
(var_spec (identifier) @name type: (_) @type) @variable
(var_spec . name: (_) @name . value: (expression_list . (_) @value)) @variable
(var_spec (identifier) @name) @variable
(const_spec name: (identifier) @name type: (_)? @type) @variable
(const_spec . name: (_) @name . value: (expression_list . (_) @value)) @variable
(short_var_declaration left: (_) @name right: (_) @value) @variable
(receive_statement left: (_) @name ":=" right: (_) @value) @variable
(range_clause left: (_) @name ":=" right: (_) @value (#set! via "entry")) @variable
(type_switch_statement alias: (expression_list (_) @name) value: (_) @value) @variable
(type_switch_statement alias: (expression_list (_) @name) (type_case . type: (_) @type . ":") @variable @within)

(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
(selector_expression operand: (_) @of field: (_) @name) @member
(qualified_type package: (_) @of name: (_) @name) @member
(generic_type type: (_) @value type_arguments: (_) @type_arguments) @generic
(index_expression operand: (_) @of index: (_) @item) @index
(composite_literal
  type: (slice_type element: (_) @_element) body: (literal_value (literal_element (_) @item)) (#eq? @_element "string")) @list
(composite_literal type: (_) @type) @instance
(type_assertion_expression type: (_) @type) @instance
; The grammar takes `f[T](x)` for a conversion.
(type_conversion_expression type: (generic_type) @callee operand: (_) @trailing) @call
(type_conversion_expression type: (_) @type) @instance
(unary_expression operator: "<-") @element
[(unary_expression) (parenthesized_expression) (pointer_type) (parenthesized_type)] @same
[(type_elem . (_) .) (type_constraint . (_) .)] @same
(slice_expression operand: (_) @value) @same
(binary_expression operator: "+") @sum
(binary_expression left: (_) @value operator: ["-" "*" "/" "|" "&"]) @same
(parameter_declaration type: (_) @value) @same
((expression_list) @tuple (#set! single) (#set! padded))
(_ result: (parameter_list) @tuple (#set! single))
[(slice_type element: (_) @item) (array_type element: (_) @item) (implicit_length_array_type element: (_) @item)] @builtin
(channel_type value: (_) @item (#set! type "chan")) @builtin
(map_type key: (_) @item value: (_) @item (#set! type "map")) @builtin

[(interpreted_string_literal) (raw_string_literal)] @text
(return_statement (expression_list . (_) @result))
