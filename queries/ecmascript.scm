; What JavaScript and TypeScript share.

(comment) @comment
[(string) (template_string) (regex)] @prose
(template_substitution) @code
(decorator) @decorator

(export_statement declaration: (_) @wrapped) @wrapper
(export_statement value: (_) @wrapped) @wrapper
(lexical_declaration . (variable_declarator) @wrapped) @wrapper
(variable_declaration . (variable_declarator) @wrapped) @wrapper

[(function_declaration) (generator_function_declaration)] @definition.function
(class_declaration) @definition.class
(method_definition) @definition.method

(export_statement "default" @name value: (class) @definition.class)
(export_statement "default" @name value: [(function_expression) (arrow_function)] @definition.function)
(export_statement "default" @name value: (object) @definition.constant @value)

(lexical_declaration
  (variable_declarator
    name: (identifier)
    value: [(arrow_function) (function_expression) (generator_function) (class)] @function) @definition.function) @wrapper
(variable_declaration
  (variable_declarator
    name: (identifier)
    value: [(arrow_function) (function_expression) (generator_function) (class)] @function) @definition.function) @wrapper

; `const open = useCallback(() => …)`: wrappers that return a function like the one they are given.
(lexical_declaration
  (variable_declarator
    name: (identifier)
    value: (call_expression
      function: [(identifier) @_wrapping (member_expression property: (_) @_wrapping)]
      arguments: (arguments . [(arrow_function) (function_expression)] @function))) @definition.function
  (#match? @_wrapping "^(use\\w*(Callback|Event|Fn)(One|Ref)?|(debounce|throttle|memoize)\\w*|once)$")) @wrapper

(assignment_expression
  left: (identifier) @name
  right: [(arrow_function) (function_expression) (generator_function) (class)] @function) @definition.function
; `exports.a = …`, `A.prototype.b = function …`
(assignment_expression
  left: (member_expression object: (_) @receiver property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function) (class)] @function) @definition.function
; `a.get = a.header = function …`
(assignment_expression
  left: (member_expression object: (_) @receiver property: (_) @name)
  right: (assignment_expression
    left: (member_expression)
    right: [(arrow_function) (function_expression)] @function) @chained) @definition.function
(program
  (expression_statement
    (assignment_expression
      left: (member_expression object: (_) @receiver property: (_) @name)
      right: (_) @value) @definition.variable) @module
  (#any-of? @receiver "exports" "module.exports"))

(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @function) @definition.method

; A function expression that has only its own name, such as a returned middleware.
(return_statement (function_expression name: (_)) @definition.function)
(arguments (function_expression name: (_)) @definition.function)
(assignment_expression left: (subscript_expression) right: (function_expression name: (_)) @definition.function)
(parenthesized_expression (function_expression name: (_)) @definition.function)
; After a half-written expression, a declaration parses as its operand.
(binary_expression right: (function_expression name: (_)) @definition.function)
(ERROR (function_expression name: (_)) @definition.function)

(program (lexical_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)
(program (variable_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)
(export_statement (lexical_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)
(export_statement (variable_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)
(export_statement
  (lexical_declaration
    (variable_declarator
      name: (object_pattern
        [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])) @definition.variable) @wrapper)

(call_expression
  function: (_) @callee
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)])
  (#match? @callee "^(Deno\\.test|[xf]?(describe|it|test)|suite)(\\.(only|skip|todo|ignore|concurrent|serial|describe|each|for|skipIf|runIf|failing|fails))*($|[(`<])")) @definition.test

(import_statement source: (_) @specifier) @import
(export_statement source: (_) @specifier (#set! reexport "true")) @import
(call_expression
  function: (import)
  arguments: (arguments . (string) @specifier)
  (#set! deferred "true")) @import
(call_expression
  function: (identifier) @_callee
  arguments: (arguments . (string) @specifier .)
  (#eq? @_callee "require")) @import

; A file without `@module`, `@import` or `@export` is a script, whose names are global.
[(import_statement) (export_statement)] @module

(export_statement (export_clause (export_specifier name: (_) @export)) !source)
(export_statement value: (identifier) @export)
(assignment_expression
  left: (member_expression) @_target
  right: [
    (identifier) @export
    (object [(shorthand_property_identifier) @export (pair value: (identifier) @export)])
  ]
  (#match? @_target "^(module\\.)?exports\\b"))

; A route's inline handler.
(call_expression
  function: (member_expression property: (_) @name)
  arguments: (arguments
    . [(string) (template_string)] @path
    [
      (arrow_function) @definition.handler
      (function_expression !name) @definition.handler
      (call_expression arguments: (arguments . (arrow_function) @definition.handler .))
    ] .)
  (#any-of? @name "get" "post" "put" "patch" "delete" "head" "options" "all") (#match? @path "^.([/*]|[$][{])"))
(call_expression
  function: (member_expression object: (call_expression arguments: (arguments . (string) @_path)) property: (_) @name)
  arguments: (arguments . [(arrow_function) (function_expression !name)] @definition.handler .)
  (#any-of? @name "get" "post" "put" "patch" "delete") (#match? @_path "^./"))
