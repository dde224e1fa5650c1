; There are no rules for names yet, only words and strings.
[(string) (raw_string) (heredoc_body)] @text
(declaration_command "export" (variable_assignment name: (variable_name) @name) @export)
