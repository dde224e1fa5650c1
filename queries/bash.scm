(comment) @comment
[(string) (raw_string) (ansi_c_string) (heredoc_body)] @prose
[(command_substitution) (expansion) (simple_expansion)] @code

(function_definition) @definition.function
(program (variable_assignment) @definition.variable)
(program (declaration_command (variable_assignment) @definition.variable) @wrapper)
(command name: (_) @_runner . argument: (_) @name (#eq? @_runner "@test")) @definition.test

(command name: (_) @loader . argument: (_) @specifier (#any-of? @loader "source" "." "load")) @import

(compound_statement (declaration_command [(variable_name) (variable_assignment)] @local))
