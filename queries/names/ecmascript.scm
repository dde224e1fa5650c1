; What JavaScript and TypeScript share.
[(identifier) (shorthand_property_identifier)] @word
(import_statement) @import
(export_statement source: (_)) @import

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @block
(object) @object
(class_declaration name: (_) @name) @class
(class name: (_)? @name (#set! inner)) @class
(function_declaration name: (_) @name (#set! self)) @function
(generator_function_declaration name: (_) @name (#set! self)) @function
(function_expression name: (_)? @name (#set! self) (#set! inner)) @function
(generator_function (#set! self)) @function
(method_definition name: (_) @name (#set! self)) @function
(method_definition "get" (#set! getter)) @function
(arrow_function body: (_) @value) @function
(arrow_function parameter: (_) @name @parameter)
(return_statement (_) @result)

(lexical_declaration (variable_declarator name: (_) @name value: (_)? @value) @variable)
(variable_declaration (variable_declarator name: (_) @name value: (_)? @value (#set! hoisted)) @variable)
(for_in_statement kind: _ left: (_) @name operator: "of" right: (_) @value (#set! via "element")) @variable
(for_in_statement kind: _ left: (_) @name operator: "in") @variable
(catch_clause parameter: (_) @name) @variable
(assignment_expression left: (identifier) @name right: (_) @value) @assignment
(assignment_expression left: (member_expression object: (this) property: (_) @name) right: (_) @value) @field
(object (pair key: [(property_identifier) (string)] @name value: (_) @value) @variable)
(object (shorthand_property_identifier) @name @value @variable)
(object (spread_element (_) @supertype)) @object
(if_statement
  condition: (parenthesized_expression
    (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type) @variable)
  consequence: (statement_block) @within)
(if_statement
  condition: (parenthesized_expression
    (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type) @narrowing)
  consequence: [(expression_statement) (return_statement)] @within)
(binary_expression
  left: (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type) @narrowing
  operator: "&&" right: (_) @within)
(ternary_expression
  condition: (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type) @narrowing
  consequence: (_) @within)

; `a.b = function …` and `A.prototype.b = …` add to what is before the dot.
(assignment_expression
  left: (member_expression object: [(identifier) (member_expression)] @receiver)
  right: [(arrow_function) (function_expression) (assignment_expression)]
  (#not-match? @receiver "^(module|exports|this)\\b")) @extension
(assignment_expression
  left: (member_expression object: [(identifier) (member_expression)] @_receiver property: (_) @name)
  right: [(arrow_function) (function_expression) (assignment_expression)] @value
  (#not-match? @_receiver "^(module|exports|this)\\b")) @variable

(export_statement "default" [value: (_) declaration: (_)] @value (#set! name "default")) @export
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @export) !source)
(assignment_expression
  left: (member_expression) @_target right: (_) @value
  (#eq? @_target "module.exports") (#set! name "default")) @export
(assignment_expression
  left: (member_expression object: (_) @_target property: (_) @name) right: (_) @value
  (#any-of? @_target "exports" "module.exports")) @export

(call_expression
  function: [(import) (identifier)] @_loader arguments: (arguments . (string) @specifier .)
  (#any-of? @_loader "import" "require")) @module
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(call_expression function: (member_expression object: (_) @invoked property: (_) @_how) (#any-of? @_how "call" "apply"))
(new_expression constructor: (_) @callee arguments: (_)? @arguments (#set! new)) @call
(member_expression object: (_) @of property: (_) @name) @member
(subscript_expression object: (_) @of index: (string) @name) @member
(subscript_expression object: (_) @of index: (_) @item) @index
[(parenthesized_expression) (sequence_expression) (assignment_expression)] @same
(assignment_expression left: (member_expression) @target right: [(object) (array)]) @same
(await_expression) @awaited
(ternary_expression consequence: (_) @item alternative: (_) @item) @either
(binary_expression operator: ["??" "||"]) @either
(binary_expression operator: "&&") @same
(binary_expression operator: "+") @sum
[(binary_expression) (unary_expression) (regex)] @builtin
(array) @list
(spread_element) @element

(array_pattern) @tuple
(object_pattern) @record
(rest_pattern) @rest
(assignment_pattern left: (_) @value) @same
(pair_pattern key: (_) @key value: (_) @value) @pair
(object_assignment_pattern left: (_) @key) @pair
(object_pattern (shorthand_property_identifier_pattern) @pair)

[(string) (template_string)] @text
(template_string (template_substitution (_) @hole)) @text
(decorator (call_expression (#set! annotation)) @call)
