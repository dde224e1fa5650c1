[(identifier) (type_identifier)] @word
(statement_identifier) @label
[(preproc_def name: (_) @label) (preproc_function_def name: (_) @label) (preproc_params (identifier) @label)]
[(preproc_def) (preproc_function_def)] @expand.macro

[(compound_statement) (for_statement) (if_statement) (while_statement) (switch_statement)] @block
[(function_definition) (declaration) (field_declaration) (type_definition)] @expand.declaration
[(struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))] @expand.type
[(struct_specifier name: (_) @value !body) (union_specifier name: (_) @value !body) (enum_specifier name: (_) @value !body)] @same
(enumerator name: (_) @name) @variable

(call_expression function: (_) @callee arguments: (_) @arguments) @call
(field_expression argument: (_) @of field: (field_identifier) @name) @member
(field_designator (field_identifier) @name) @member
(subscript_expression argument: (_) @of (#set! offset)) @index
(cast_expression type: (_) @type) @instance
(type_descriptor type: (_) @value) @same
(pointer_expression "*" argument: (_) @value) @pointee
[(pointer_expression) (parenthesized_expression) (assignment_expression) (update_expression) (comma_expression)] @same
(conditional_expression consequence: (_) @item alternative: (_) @item) @either
([(primitive_type) (sized_type_specifier) (char_literal)] @builtin (#set! type "int"))

(string_literal) @text
(concatenated_string) @sum
