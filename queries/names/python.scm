(identifier) @word
[(import_statement) (import_from_statement)] @import
(keyword_argument name: (_) @keyword)

; A block holds no names of its own, but tells which assignments can reach a use.
[(block) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @block
(class_definition name: (_) @name (#set! hoisted) (#set! runs)) @class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @supertype)) @class
(function_definition name: (_) @name return_type: (_)? @type (#set! hoisted) (#set! generic)) @function
(decorated_definition
  (decorator (_) @_decorator)
  definition: (function_definition) @function
  (#match? @_decorator "^[\\w.]*(property|[.]setter|[.]getter)$") (#set! getter))
(decorated_definition
  (decorator) @_decorator definition: (function_definition) @function
  (#match? @_decorator "^@[\\w.]*fixture\\b") (#set! fixture))
(lambda body: (_) @value) @function
(return_statement (_) @result)
(yield . (_) @item) @builtin @result
(type_alias_statement . (type [(identifier) @name (generic_type . (identifier) @name)]) . (type) @type) @alias
(_ type_parameters: (type_parameter (type (identifier) @name @type_parameter)))
(_ type_parameters: (type_parameter (type (constrained_type . (type (_) @name) . (type) @type) @type_parameter)))
(assignment
  left: (identifier) @name
  right: (call function: (_) @_maker arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @type)?))
  (#match? @_maker "TypeVar$") (#set! hoisted)) @type_parameter

(parameters (identifier) @name @parameter)
(lambda_parameters (identifier) @name @parameter)
(typed_parameter . (identifier) @name type: (_) @type) @parameter
(default_parameter name: (_) @name value: (_) @value) @parameter
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @parameter
(parameters [(list_splat_pattern (_) @name) (dictionary_splat_pattern (_) @name)] @parameter (#set! rest))
(typed_parameter . (list_splat_pattern (_) @name) type: (_) @type (#set! rest "each")) @parameter
(typed_parameter . (dictionary_splat_pattern (_) @name) (#set! rest)) @parameter

(assignment left: (_) @name type: (_)? @type right: (_)? @value (#set! hoisted)) @variable
(assignment left: (_) @name type: (_) @_type (#not-match? @_type "TypeAlias$") (#set! value)) @variable
(assignment
  left: (attribute object: (identifier) @_self attribute: (_) @name) type: (_)? @type right: (_)? @value
  (#any-of? @_self "self" "cls")) @field
(class_definition
  name: (_) @type
  superclasses: (argument_list (_) @_base)
  body: (block (expression_statement (assignment left: (identifier) @name) @variable))
  (#match? @_base "(Enum|Flag)$"))
(named_expression name: (_) @name value: (_) @value (#set! hoisted)) @variable
(for_statement left: (_) @name right: (_) @value (#set! via "element") (#set! hoisted)) @variable
(for_in_clause left: (_) @name right: (_) @value (#set! via "element")) @variable
(with_item value: (as_pattern . (_) @value alias: (_) @name) (#set! via "entered") (#set! hoisted)) @variable
(except_clause (as_pattern . (_) @type alias: (_) @name) (#set! hoisted)) @variable
(case_pattern (as_pattern . (case_pattern (class_pattern . (dotted_name) @type)) . (identifier) @name) @variable)
(if_statement
  condition: (call function: (_) @_test arguments: (argument_list . (identifier) @name . (_) @type)) @variable
  consequence: (_) @within
  (#eq? @_test "isinstance"))
(elif_clause
  condition: (call function: (_) @_test arguments: (argument_list . (identifier) @name . (_) @type)) @variable
  consequence: (_) @within
  (#eq? @_test "isinstance"))
(assert_statement
  . (call function: (_) @_test arguments: (argument_list . (identifier) @name . (_) @type))
  (#eq? @_test "isinstance") (#set! hoisted)) @variable @within

(call function: (_) @callee arguments: (argument_list) @arguments) @call
(call function: (_) @callee (#set! makes)) @call
(attribute object: (_) @of attribute: (_) @name) @member
(member_type . (_) @of . (identifier) @name) @member
(subscript value: (_) @value subscript: (slice)) @same
(subscript value: (_) @of subscript: (_) @item (#set! applied)) @index
(generic_type . (_) @value (type_parameter) @type_arguments) @generic
(type (string) @builtin (#set! quoted))
(class_definition superclasses: (argument_list (subscript subscript: (string) @builtin (#set! quoted))))
[(type) (parenthesized_expression) (as_pattern_target) (assignment) (named_expression)] @same
(await) @awaited
[(tuple) (expression_list) (pattern_list) (tuple_pattern) (list_pattern)] @tuple
(list_splat_pattern) @rest
[(list) (set)] @list
(list_splat) @element
(list_comprehension body: (_) @item) @builtin
(set_comprehension body: (_) @item) @builtin
(generator_expression body: (_) @item) @builtin
(dictionary . (pair key: (_) @item value: (_) @item) (#set! type "dict")) @builtin
(dictionary_comprehension body: (pair key: (_) @item value: (_) @item) (#set! type "dict")) @builtin
(conditional_expression . (_) @item (_) @item .) @either
[(boolean_operator operator: "or") (binary_operator operator: "|") (union_type)] @either
(boolean_operator operator: "and") @same

; A docstring is a comment.
(expression_statement . (string) @builtin . (#set! type "String"))
(string) @text
(comparison_operator . (string) @text . ["in" "not in"] . (_) @of)
(string (interpolation . (_) @hole)) @text
[(concatenated_string) (binary_operator operator: "+")] @sum
(keyword_argument name: (_) @key value: (_) @value) @pair
(decorator (call (#set! annotation)) @call)
