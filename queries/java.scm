[(line_comment) (block_comment)] @comment
[(string_literal) (character_literal)] @prose
[(annotation) (marker_annotation)] @decorator

(package_declaration [(identifier) (scoped_identifier)] @name) @namespace
(import_declaration [(identifier) (scoped_identifier)] @specifier) @import

[(class_declaration) (record_declaration)] @definition.class
[(interface_declaration) (annotation_type_declaration)] @definition.interface
(enum_declaration) @definition.enum

[
  (method_declaration)
  (constructor_declaration)
  (compact_constructor_declaration)
  (annotation_type_element_declaration)
] @definition.method

(field_declaration declarator: (_) @definition.field) @wrapper
(constant_declaration declarator: (_) @definition.constant) @wrapper
; Only a constant with a body, so that its methods are not taken for those of the enum.
(enum_constant) @definition.constant
