[(identifier) (type_identifier)] @word
(token_tree [(identifier) (crate) (super)] @token)
[(use_declaration) (extern_crate_declaration) (attribute_item)] @import
[(lifetime (identifier) @label) (mod_item name: (_) @label !body) (macro_definition name: (_) @label)]

[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @block
[(struct_item name: (_) @name) (union_item name: (_) @name) (enum_item name: (_) @name)] @class
(enum_item name: (_) @supertype body: (_ (enum_variant name: (_) @name) @class))
(trait_item name: (_) @name (#set! trait)) @interface
(trait_item bounds: (trait_bounds (_) @supertype)) @interface
(impl_item trait: (_)? @supertype type: (_) @receiver) @extension
(mod_item name: (_) @name body: (_)) @namespace
(type_item name: (_) @name type: (_) @type) @alias
(associated_type name: (_) @name bounds: (_)? @type) @alias
(type_parameter name: (_) @name bounds: (_)? @type) @type_parameter
(where_predicate left: (type_identifier) @name bounds: (_) @type) @bound

[(function_item name: (_) @name return_type: (_)? @type) (function_signature_item name: (_) @name return_type: (_)? @type)] @function
(closure_expression return_type: (_)? @type body: (_) @value) @function
(function_type return_type: (_)? @type) @function

(parameter pattern: (_) @name type: (_) @type) @parameter
(closure_parameters [(identifier) (tuple_pattern) (reference_pattern) (mut_pattern) (struct_pattern)] @name @parameter)
(function_type parameters: (parameters (_) @type @parameter))
(field_declaration name: (_) @name type: (_) @type) @variable
(ordered_field_declaration_list type: (_) @type @parameter)
[(const_item name: (_) @name type: (_) @type) (static_item name: (_) @name type: (_) @type)] @variable
(const_item name: (_) @name value: (string_literal) @value) @variable
(let_declaration pattern: (_) @name type: (_)? @type value: (_)? @value) @variable
(let_condition pattern: (_) @name value: (_) @value) @variable
(for_expression pattern: (_) @name value: (_) @value (#set! via "element")) @variable
(match_expression
  value: (_) @value
  body: (match_block (match_arm pattern: (match_pattern . (_) @name)) @variable)
  (#not-match? @name "^[A-Z]\\w*$"))

(struct_expression name: (_) @of body: (_ (field_initializer field: (_) @name @member)))
(shorthand_field_initializer (identifier) @keyword @word)
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(field_expression value: (_) @of field: (_) @name) @member
(scoped_identifier path: (_) @of name: (_) @name (#set! path)) @member
(scoped_type_identifier path: (_) @of name: (_) @name (#set! path)) @member
(generic_function function: (_) @value type_arguments: (_) @type_arguments) @generic
(generic_type type: (_) @value type_arguments: (_) @type_arguments) @generic
(generic_type_with_turbofish type: (_) @value type_arguments: (_) @type_arguments) @generic
; The grammar reads `a..b.c` as `(a..b).c`.
(field_expression value: (range_expression) @same)
(index_expression . (_) @value . (range_expression)) @same
(index_expression . (_) @of . (_) @item) @index
[(struct_expression name: (_) @type) (type_cast_expression type: (_) @type)] @instance
(try_expression) @element
(await_expression) @awaited
(qualified_type type: (_) @value) @same
[
  (reference_expression) (unary_expression) (parenthesized_expression) (block) (unsafe_block) (else_clause)
  (reference_type) (pointer_type) (dynamic_type) (abstract_type) (bracketed_type) (type_binding)
  (higher_ranked_trait_bound) (reference_pattern) (ref_pattern) (mut_pattern)
] @same
(if_expression consequence: (_) @item alternative: (_) @item) @either
(match_expression body: (match_block (match_arm value: (_) @item))) @either
(expression_statement . [(if_expression) (match_expression) (block)] @value .) @same
([(return_expression) (continue_expression) (break_expression)] @builtin (#set! type "never"))
[(bounded_type) (trait_bounds)] @both
[(tuple_expression) (tuple_type) (tuple_pattern) (slice_pattern)] @tuple
(array_type element: (_) @item) @builtin
(array_expression) @list

(tuple_struct_pattern type: (_) @type (#any-of? @type "Some" "Ok")) @element
(tuple_struct_pattern type: (_) @type) @tuple
(struct_pattern type: (_) @type) @record
(field_pattern name: (_) @key pattern: (_)? @value) @pair
[(or_pattern) (captured_pattern)] @either

[(string_literal) (raw_string_literal)] @text
(function_item body: (block (_) @result .))
(return_expression (_) @result)
