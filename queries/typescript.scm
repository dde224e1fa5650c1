(template_literal_type) @prose
(template_type) @code

(ambient_declaration (_) @wrapped) @wrapper
(ambient_declaration (lexical_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)
(ambient_declaration (variable_declaration (variable_declarator name: (identifier)) @definition.variable) @wrapper)

(abstract_class_declaration) @definition.class
(interface_declaration) @definition.interface
(enum_declaration) @definition.enum
[(internal_module) (module)] @definition.module
(type_alias_declaration value: (object_type) @body) @definition.type
(type_alias_declaration) @definition.type

((function_signature) @definition.function (#set! declarationOnly "true"))
(class_body (method_signature) @definition.method (#set! declarationOnly "true"))
(abstract_method_signature) @definition.method
(public_field_definition value: [(arrow_function) (function_expression)] @function) @definition.method
(public_field_definition) @definition.field

(interface_body (method_signature) @definition.method)
(interface_body (property_signature) @definition.field)
; A member of a type literal counts only inside a named type.
(object_type (method_signature (#set! member "true")) @definition.method)
(object_type (property_signature) @definition.field)
(enum_body [(property_identifier) @name @definition.constant (enum_assignment) @definition.constant])

(import_require_clause source: (_) @specifier) @import
(export_statement "=" (identifier) @export)
