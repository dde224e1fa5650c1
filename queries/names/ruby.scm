[(identifier) (constant)] @word
(identifier) @callable
(pair key: (hash_key_symbol) @keyword value: (_))

[(then) (else) (do) (rescue) (if_modifier) (unless_modifier)] @block
(class name: (constant) @name (#set! partial)) @class
(module name: (constant) @name (#set! partial) (#set! mixin)) @class
[(class) (module)] @expand.class
; `class A::B` adds B to A, and does not see the constants of A.
(class name: (scope_resolution scope: (_) @receiver)) @extension
(module name: (scope_resolution scope: (_) @receiver)) @extension
(class name: (scope_resolution name: (_) @name) (#set! partial)) @class
(module name: (scope_resolution name: (_) @name) (#set! partial) (#set! mixin)) @class
(class superclass: (superclass (_) @supertype)) @class
(class body: (_ (call !receiver method: (_) @_verb arguments: (_ (_) @supertype))) (#eq? @_verb "include")) @class
(module body: (_ (call !receiver method: (_) @_verb arguments: (_ (_) @supertype))) (#eq? @_verb "include")) @class
([
  (class body: (_ (call !receiver method: (_) @_verb arguments: (_ [(constant) (scope_resolution)] @type_mixin))))
  (module body: (_ (call !receiver method: (_) @_verb arguments: (_ [(constant) (scope_resolution)] @type_mixin))))
] @class (#eq? @_verb "extend"))
; What a concern has for the classes that include it.
(module body: (_ (module name: (_) @_name) @type_mixin) (#eq? @_name "ClassMethods")) @class
(call method: (_) @_verb block: (_ body: (_ (method) @function)) (#eq? @_verb "class_methods") (#set! static) (#set! member))
(call method: (_) @_verb arguments: (_ . [(constant) (scope_resolution)] @expand.described) block: (_) (#eq? @_verb "describe"))

(method name: (_) @name body: (_)? @value (#set! hoisted)) @function
(_ parameters: (method_parameters (block_parameter)) (#set! rebinds)) @function
(return (argument_list . (_) @result .))
(singleton_method name: (_) @name body: (_)? @value (#set! hoisted) (#set! static)) @function
(singleton_class body: (_ [(method) @function (call arguments: (_ (method) @function))]) (#set! static))
(alias name: (_) @name) @function
(call
  !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @function)
  (#any-of? @_macro "attr_reader" "attr_accessor"))
(singleton_class
  body: (_ (call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @function)))
  (#any-of? @_macro "attr_reader" "attr_accessor") (#set! static))
(call
  !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @function)
  (#any-of? @_macro "alias_method" "define_method"))
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @expand.attribute) (#eq? @_macro "attr_reader"))
(call
  !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @expand.association)
  (#any-of? @_macro "scope" "belongs_to" "has_one" "has_many" "has_and_belongs_to_many"))
; RSpec's `let` defines a method for the examples of its group.
(call
  !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @function) block: (_ body: (_) @value)
  (#any-of? @_macro "let" "let!" "subject"))
[(block body: (_)? @value) (do_block body: (_)? @value) (lambda)] @function
(call block: (_) @expand.block)
[(body_statement) (block_body) (then) (else) (parenthesized_statements)] @expand.body

(method_parameters (identifier) @name @parameter)
(block_parameters (identifier) @name @parameter)
(lambda_parameters (identifier) @name @parameter)
(destructured_parameter (identifier) @name @parameter)
[
  (optional_parameter name: (_) @name) (keyword_parameter name: (_) @name) (splat_parameter name: (_) @name)
  (hash_splat_parameter name: (_) @name) (block_parameter name: (_) @name)
] @parameter
(assignment left: (identifier) @name right: (_) @value (#set! hoisted) (#set! shared)) @variable
(assignment left: [(constant) (left_assignment_list)] @name right: (_) @value (#set! hoisted)) @variable
[(assignment left: (instance_variable) @name right: (_) @value) (operator_assignment left: (instance_variable) @name right: (_) @value)] @field
(left_assignment_list (instance_variable) @name @field)
(operator_assignment left: (identifier) @name operator: "||=" right: (_) @value (#set! hoisted) (#set! shared)) @variable
([
  (in_clause pattern: (identifier) @name @variable)
  (array_pattern (identifier) @name @variable)
  (keyword_pattern value: (identifier) @name @variable)
  (as_pattern name: (identifier) @name @variable)
] (#set! hoisted))
(for pattern: (_) @name value: (_) @value (#set! via "element") (#set! hoisted)) @variable
(exception_variable (identifier) @name) @variable

; Rails runs the methods that a callback names.
(call
  !receiver method: (_) @_macro
  arguments: (_ [
    (simple_symbol) @name @member
    (pair key: (_) @_when value: [(simple_symbol) @name @member (array (simple_symbol) @name @member)])
  ])
  (#match? @_macro "^(skip_|prepend_|append_)?(before|after|around)_|^(validate|helper_method)$")
  (#not-any-of? @_when "on" "raise" "prepend") (#set! own) (#set! call))
(call
  !receiver arguments: (_ (pair key: (_) @_when value: (simple_symbol) @name @member))
  (#any-of? @_when "if" "unless") (#set! own) (#set! call))

; `a.b = c` calls `b=`, which only an accessor ties to `b`.
(assignment left: (call method: (_) @name) @member)
((identifier) @expand.new (#eq? @expand.new "new"))
((instance_variable) @name @member (#set! own))
(call !receiver method: (_) @_maker arguments: (_ . (simple_symbol) @expand.factory) (#any-of? @_maker "create" "build" "build_stubbed"))
(call arguments: (_ (block_argument (simple_symbol) @expand.shorthand)))
[(assignment right: (_) @value) (operator_assignment right: (_) @value)] @same
(if consequence: (_) @item alternative: (_)? @item) @either
(conditional consequence: (_) @item alternative: (_) @item) @either
(binary operator: ["||" "or"]) @either
(element_reference object: (_) @of) @index
(call receiver: (_) @of method: (_) @name) @call
(call !receiver method: (_) @callee) @call
(scope_resolution scope: (_)? @of name: (_) @name) @member
(left_assignment_list) @tuple

[(string) (heredoc_body) (simple_symbol) (bare_symbol) (bare_string) (hash_key_symbol)] @text
(string (interpolation (_) @hole)) @text
[(array) (symbol_array) (string_array) (hash)] @list
(pair key: (_) @key value: (_) @value) @pair
(call !receiver arguments: (_) @arguments) @call
(call !receiver block: (_) @trailing) @call
(call receiver: (identifier) arguments: (_) @arguments) @call
(call receiver: (_) block: (_) @trailing) @call
