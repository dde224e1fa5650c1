[(comment) (haddock) (pragma)] @comment
[(string) (char) (quasiquote_body)] @prose
(declarations (signature) @decorator)

(header module: (_) @name) @namespace
(export [variable: (_) type: (_)] @export)
(header exports: (_) @listed)
(import module: (_) @specifier) @import

(declarations [(function) (bind name: (_))] @definition.function)
[(data_type) (newtype)] @definition.struct
[(type_synomym) (type_family) (data_family)] @definition.type
(class) @definition.trait
(instance patterns: (_ . (_) @name)) @definition.extension
(class_declarations (signature name: (_)) @definition.method)
(instance_declarations [(function) (bind name: (_))] @definition.method)
(data_constructor [(record name: (_) @name @definition.constant) (prefix name: (_) @name @definition.constant)])
(field name: (field_name) @name) @definition.field
(gadt_constructor) @definition.constant

(patterns (variable) @local)
(local_binds (_ name: (variable) @local))
