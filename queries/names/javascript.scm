(class_declaration (class_heritage (_) @supertype)) @class
(class (class_heritage (_) @supertype)) @class
(field_definition property: (_) @name value: (_)? @value) @variable
(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @parameter)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @parameter)
(formal_parameters (rest_pattern (_) @name (#set! rest)) @parameter)
