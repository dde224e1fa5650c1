(comment) @comment
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @prose

(package_clause (package_identifier) @name) @namespace
(import_spec path: (_) @specifier) @import

(function_declaration) @definition.function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @receiver))) @definition.method
(method_elem) @definition.method
(field_declaration name: (_) @name) @definition.field

(type_declaration (type_spec type: (struct_type (field_declaration_list) @body)) @definition.struct) @wrapper
(type_declaration (type_spec type: (interface_type "{" @body)) @definition.interface) @wrapper
(type_declaration [(type_spec) (type_alias)] @definition.type) @wrapper

(source_file (const_declaration (const_spec (identifier) @name) @definition.constant) @wrapper)
(source_file (var_declaration (var_spec (identifier) @name) @definition.variable) @wrapper)
(source_file (var_declaration (var_spec_list (var_spec (identifier) @name) @definition.variable)) @wrapper)

; A route's inline handler.
(call_expression
  function: (selector_expression field: (_) @name)
  arguments: (argument_list . (interpreted_string_literal) @path (func_literal) @definition.handler .)
  (#match? @name "^(GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete|Any|HandleFunc)$") (#match? @path "^.(\\w+ )?(/|.$)"))
