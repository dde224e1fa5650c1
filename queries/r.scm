(comment) @comment
(string) @prose

(binary_operator
  lhs: [(identifier) (string)] @name operator: ["<-" "<<-" "="] rhs: (function_definition body: (_) @body)) @definition.function
(binary_operator
  lhs: (identifier) @name operator: ["<-" "="] rhs: (call function: (_) @_maker) @value
  (#match? @_maker "(^|::)(R6Class|setRefClass|setClass|new_class|ggproto)$")) @definition.class
(program (binary_operator lhs: (identifier) @name operator: ["<-" "<<-" "="] rhs: (_) @value) @definition.variable)
(argument name: (identifier) @name value: (function_definition body: (_) @body) (#set! member "true")) @definition.function
(call
  function: (identifier) @_definer arguments: (arguments . (argument value: (string) @name))
  (#any-of? @_definer "setGeneric" "setMethod")) @definition.function
(program
  (call function: (identifier) @_definer arguments: (arguments . (argument value: (string) @name)) (#eq? @_definer "setClass")) @definition.class)
(call
  function: (identifier) @_runner arguments: (arguments . (argument value: (string) @name))
  (#any-of? @_runner "test_that" "describe" "it")) @definition.test

(call function: (identifier) @_loader arguments: (arguments . (argument value: (string) @specifier)) (#eq? @_loader "source")) @import

(parameter name: (_) @local)
(braced_expression (binary_operator lhs: (identifier) @local operator: ["<-" "="] rhs: [(call) (identifier) (float) (string)]))
