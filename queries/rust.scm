[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal) (char_literal)] @prose
(attribute_item) @decorator

(function_item) @definition.function
(foreign_mod_item (declaration_list (function_signature_item) @definition.function) (#set! declarationOnly "true"))
(function_signature_item) @definition.function

; The fields of a tuple struct are part of its signature.
(struct_item body: (ordered_field_declaration_list) ";" @body) @definition.struct
[(struct_item) (union_item)] @definition.struct
(enum_item) @definition.enum
(trait_item) @definition.trait
(impl_item type: (_) @name) @definition.extension
(type_item type: (_) @value) @definition.type
(associated_type) @definition.type
(mod_item body: (_)) @definition.module
(const_item) @definition.constant
(static_item) @definition.variable
(macro_definition name: (_) . ["{" "(" "["] @body) @definition.macro
(struct_item (field_declaration_list (field_declaration) @definition.field))
(union_item (field_declaration_list (field_declaration) @definition.field))

(use_declaration argument: (_) @tree) @import
(extern_crate_declaration name: (_) @specifier (#set! form "crate")) @import
(mod_item name: (_) @specifier !body (#set! form "mod")) @import
; A path written out in full, such as `crate::flags::parse()`, needs no `use`.
(scoped_identifier path: [(crate) (super)] (#set! form "inline")) @import
(scoped_type_identifier path: [(crate) (super)] (#set! form "inline")) @import
(enum_variant body: (field_declaration_list (field_declaration) @definition.field))
(enum_variant) @definition.constant

; A route's inline handler.
(arguments
  . (string_literal) @path
  . (call_expression function: (identifier) @name arguments: (arguments . (closure_expression) @definition.handler .))
  (#any-of? @name "get" "post" "put" "patch" "delete" "any"))
