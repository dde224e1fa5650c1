(comment) @comment
(string) @prose

(import_directive source: (_) @specifier (#set! reexport "true")) @import

[(contract_declaration) (library_declaration)] @definition.class
(interface_declaration) @definition.interface
(struct_declaration "{" @body) @definition.struct
(enum_declaration "{" @body) @definition.enum
[(user_defined_type_definition) (event_definition) (error_declaration)] @definition.type

[(function_definition) (modifier_definition)] @definition.function
(constructor_definition "constructor" @name) @definition.method
(fallback_receive_definition ["fallback" "receive"] @name) @definition.method

(constant_variable_declaration) @definition.constant
(state_variable_declaration) @definition.variable
(struct_member) @definition.field

[(parameter name: (_) @local) (variable_declaration name: (_) @local)]
(enum_value) @name @definition.constant
