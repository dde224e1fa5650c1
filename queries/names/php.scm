[(name) (variable_name)] @word
(namespace_use_declaration) @import
(namespace_definition name: (namespace_name (name) @label))
; A variable goes by its `$`, and so is never taken for a function or a member.
(variable_name (name) @label)
(argument name: (name) @keyword)
((comment) @expand.docblock (#match? @expand.docblock "^/[*][*][^@]*@"))

[(compound_statement) (colon_block) (case_statement) (default_statement) (catch_clause)] @block
[(class_declaration name: (_) @name) (enum_declaration name: (_) @name)] @class
(trait_declaration name: (_) @name (#set! mixin)) @class
(interface_declaration name: (_) @name) @interface
(interface_declaration (base_clause (_) @supertype)) @interface
(class_declaration [(base_clause (_) @supertype) (class_interface_clause (_) @supertype)]) @class
(enum_declaration (class_interface_clause (_) @supertype)) @class
(_ name: (_) body: (_ (use_declaration [(name) (qualified_name)] @supertype))) @class
(anonymous_class body: (_) @class)
(anonymous_class [(base_clause (_) @supertype) (class_interface_clause (_) @supertype)] body: (_) @class)
(anonymous_class body: (_ (use_declaration [(name) (qualified_name)] @supertype)) @class)

(function_definition name: (_) @name return_type: (_)? @type (#set! hoisted)) @function
(method_declaration name: (_) @name return_type: (_)? @type) @function
[(anonymous_function) (arrow_function body: (_) @value) (property_hook)] @function
(return_statement (_) @result)
(property_hook . (name) @label)

(simple_parameter type: (_)? @type name: (_) @name default_value: (_)? @value (#set! loose)) @parameter
(property_promotion_parameter type: (_)? @type name: (_) @name default_value: (_)? @value) @parameter
(variadic_parameter name: (_) @name (#set! rest)) @parameter
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @field
(property_declaration type: (_)? @type (property_element name: (variable_name (name) @name) [(string) (encapsed_string)]? @value) @variable)
(assignment_expression
  left: (member_access_expression object: (_) @_self name: (name) @name) right: (_) @value (#eq? @_self "$this")) @field
(const_element . (name) @name) @variable
(enum_declaration name: (_) @type body: (_ (enum_case name: (_) @name) @variable))
(assignment_expression left: [(variable_name) (list_literal)] @name right: (_) @value (#set! hoisted)) @variable
(foreach_statement
  . (_) @value . [(variable_name) @name (list_literal) @name (pair (variable_name) @name)]
  (#set! via "element") (#set! hoisted)) @variable
(catch_clause type: (_) @type name: (_) @name (#set! loose)) @variable

(if_statement
  condition: (_ [
    (binary_expression left: (variable_name) @name "instanceof" right: (_) @type)
    (binary_expression left: (binary_expression left: (variable_name) @name "instanceof" right: (_) @type) "&&")
  ] @narrowing)
  body: (_) @within)
(binary_expression left: (binary_expression left: (variable_name) @name "instanceof" right: (_) @type) @narrowing "&&" right: (_) @within)

; A container, or a maker of test doubles, gives an object of the class that it is asked for.
([
  (function_call_expression function: (name) @_maker arguments: (_ . (argument (class_constant_access_expression . (_) @gives . (name) @_class))))
  (member_call_expression name: (name) @_maker arguments: (_ . (argument (class_constant_access_expression . (_) @gives . (name) @_class))))
  (scoped_call_expression name: (name) @_maker arguments: (_ . (argument (class_constant_access_expression . (_) @gives . (name) @_class))))
] @call
  (#eq? @_class "class")
  (#match? @_maker "^(app|resolve|make|makeWith|get|create(Partial|Configured)?Mock|createStub|getMockForAbstractClass|(partialM|m)ock|spy)$"))
(function_call_expression function: (_) @callee) @call
(member_call_expression object: (_) @of name: (name) @name) @call
(nullsafe_member_call_expression object: (_) @of name: (name) @name) @call
(scoped_call_expression scope: (_) @of name: (name) @name) @call
(object_creation_expression . [(name) (qualified_name)] @callee (#set! new)) @call
(member_access_expression object: (_) @of name: (name) @name) @member
(nullsafe_member_access_expression object: (_) @of name: (name) @name) @member
(scoped_property_access_expression scope: (_) @of name: (variable_name (name) @name)) @member
(class_constant_access_expression . (_) @of . (name) @name) @member
(use_as_clause . (name) @name @member)
(qualified_name) @expand.qualified
(qualified_name (namespace_name (name) @label))
(subscript_expression . (_) @of) @index
[(named_type) (optional_type) (parenthesized_expression) (clone_expression) (assignment_expression)] @same
(conditional_expression body: (_) @item alternative: (_) @item) @either
[(binary_expression operator: "??") (conditional_expression !body)] @either
(intersection_type) @both
[(union_type) (type_list)] @either
(list_literal) @tuple

[(string) (encapsed_string) (heredoc) (nowdoc)] @text
(encapsed_string (variable_name) @hole) @text
(binary_expression operator: ".") @sum
(array_creation_expression) @list
(array_element_initializer . (_) @key . (_) @value) @pair
(argument name: (_) @key (_) @value .) @pair
[(array_element_initializer) (argument)] @same
(function_call_expression arguments: (_) @arguments) @call
(member_call_expression name: (name) arguments: (_) @arguments) @call
(scoped_call_expression name: (name) arguments: (_) @arguments) @call
(program (return_statement (array_creation_expression) @value) @export (#set! name "default"))
