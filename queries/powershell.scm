(comment) @comment
(string_literal) @prose
(expandable_string_literal [(variable) (sub_expression)] @code)

(function_statement (function_name) @name "{" @body) @definition.function
(class_statement . (simple_name) @name "{" @body) @definition.class
(class_method_definition (simple_name) @name "{" @body) @definition.method
(class_property_definition (variable) @name) @definition.field
(enum_statement (simple_name) @name "{" @body) @definition.enum
(enum_member (simple_name) @name) @definition.constant
(program (statement_list (pipeline (assignment_expression (left_assignment_expression) @name value: (_) @value) @definition.variable)))
(command
  command_name: (_) @_runner command_elements: (_ . (command_argument_sep) . (array_literal_expression) @name)
  (#any-of? @_runner "Describe" "Context" "It")) @definition.test

(command (command_invokation_operator) command_name: (_) @specifier) @import
(command command_name: (command_name) @specifier (#match? @specifier "^([Ii]mport-[Mm]odule|using)$")) @import

(script_parameter (variable) @local)
