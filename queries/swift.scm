[(comment) (multiline_comment)] @comment
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @prose
(interpolated_expression) @code
(modifiers (attribute) @decorator)

(import_declaration (identifier) @specifier) @import

(class_declaration declaration_kind: "struct") @definition.struct
(class_declaration declaration_kind: "enum") @definition.enum
(class_declaration declaration_kind: "extension") @definition.extension
(class_declaration) @definition.class
(protocol_declaration) @definition.interface
[(typealias_declaration) (associatedtype_declaration)] @definition.type

[(function_declaration) (protocol_function_declaration)] @definition.function
(init_declaration "init" @name) @definition.method
(deinit_declaration "deinit" @name) @definition.method
(subscript_declaration "subscript" @name (computed_property) @body) @definition.method

(source_file (property_declaration name: (pattern (simple_identifier) @name)) @definition.variable)
(class_body (property_declaration name: (pattern (simple_identifier) @name)) @definition.variable)
(enum_class_body (property_declaration name: (pattern (simple_identifier) @name)) @definition.variable)
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @definition.field
(enum_entry name: (simple_identifier) @name) @definition.constant
