(comment) @comment
(string) @prose

(function_declaration parameters: (_) @parameters) @definition.function
(variable_declaration (assignment_statement) @wrapped) @wrapper
; The second form of each is a default: `sort = options.sort or function …`.
(assignment_statement
  (variable_list . name: (_) @name)
  (expression_list
    .
    value: [
      (function_definition parameters: (_) @parameters)
      (binary_expression right: (function_definition parameters: (_) @parameters))
    ])) @definition.function
(field
  name: [(identifier) (string)] @name
  value: [
    (function_definition parameters: (_) @parameters)
    (binary_expression right: (function_definition parameters: (_) @parameters))
  ]) @definition.function

(chunk (assignment_statement (variable_list . name: (_) @name) (expression_list) @value) @definition.variable)
(chunk
  (variable_declaration
    (assignment_statement (variable_list . name: (_) @name) (expression_list) @value) @definition.variable))

(function_call
  name: (identifier) @_runner
  arguments: (arguments . (string) @name . (function_definition))
  (#any-of? @_runner "describe" "it" "context" "test")) @definition.test

(function_call name: (identifier) @_loader arguments: (arguments . (string) @specifier .) (#eq? @_loader "require")) @import

(chunk
  (return_statement
    (expression_list
      [
        (identifier) @export
        (table_constructor (field value: (identifier) @export))
        (function_call arguments: (arguments . (identifier) @export))
      ])))

(parameters (identifier) @local)
(block (variable_declaration [(variable_list (identifier) @local) (assignment_statement (variable_list (identifier) @local))]))
(for_generic_clause (variable_list (identifier) @local))
(for_numeric_clause name: (_) @local)
