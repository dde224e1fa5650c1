; Everything in Elixir is a call, so the patterns go by the name of the macro.

(comment) @comment
[(string) (charlist) (sigil)] @prose
(interpolation) @code
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_attribute)
  (#any-of? @_attribute "doc" "typedoc" "spec" "impl" "deprecated" "tag")) @decorator

(call
  target: (identifier) @macro
  (arguments . (alias) @name)
  (do_block) @body
  (#any-of? @macro "defmodule" "defprotocol")) @definition.module @namespace
(call target: (identifier) @macro (arguments . (alias) @name) (do_block) @body (#eq? @macro "defimpl")) @definition.extension

(call
  target: (identifier) @macro
  (arguments . [(identifier) (call) (binary_operator)] @name)
  (#any-of? @macro "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate" "defn" "defnp")) @definition.function
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @macro (arguments . (binary_operator) @name))
  (#any-of? @macro "callback" "macrocallback")) @definition.function
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @macro (arguments . (binary_operator right: (_) @value) @name))
  (#any-of? @macro "type" "typep" "opaque")) @definition.type
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @name (arguments . (_) @value))
  (#not-match? @name "^(\\w*doc|spec|impl|deprecated|\\w*tag|typep?|opaque|\\w*callbacks?|behaviour|derive|\\w*compile|dialyzer|enforce_keys|external_resource)$")) @definition.constant

(call
  target: (identifier) @_runner
  (arguments . (string) @name)
  (do_block)
  (#any-of? @_runner "test" "describe" "property")) @definition.test

(call
  target: (identifier) @macro
  (arguments . [(alias) (dot)] @specifier)
  (#any-of? @macro "alias" "import" "require" "use")) @import
; A module written out in full needs no `alias`.
((alias) @specifier @import (#match? @specifier "\\."))
