(comment) @comment
[(string) (multiline_string) (character)] @prose

(function_declaration) @definition.function
(test_declaration [(string) (identifier)] @name) @definition.test

(variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @definition.struct
(variable_declaration . (identifier) @name [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @definition.enum

(source_file (variable_declaration . (identifier) @name "=" . (_) @value) @definition.variable)
(struct_declaration (variable_declaration . (identifier) @name "=" . (_) @value) @definition.variable)
(union_declaration (variable_declaration . (identifier) @name "=" . (_) @value) @definition.variable)
(enum_declaration (variable_declaration . (identifier) @name "=" . (_) @value) @definition.variable)
(struct_declaration (container_field) @definition.field)
(union_declaration (container_field) @definition.field)

(builtin_function (builtin_identifier) @_builtin (arguments (string) @specifier) (#eq? @_builtin "@import")) @import
[(enum_declaration (container_field) @definition.constant) (error_set_declaration (identifier) @name @definition.constant)]
