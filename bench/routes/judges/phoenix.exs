# Compiles a router with Phoenix, and prints its routes: elixir -pa PHOENIX_BEAMS phoenix.exs ROUTER_FILE ENVIRONMENT
# Pipelines and other packages' macros are taken out first, so that it needs nothing else of the application.

[file, environment] = System.argv()
Mix.start()
Mix.env(String.to_atom(environment))

# Only Phoenix's router is compiled. These stand for what it asks of the rest.
defmodule Phoenix do
  def plug_init_mode, do: :runtime
end

defmodule Phoenix.Controller do
end

router =
  file
  |> File.read!()
  |> Code.string_to_quoted!()
  |> Macro.prewalk(fn
    {:use, _, [_, :router]} -> quote(do: use(Phoenix.Router))
    {:live_session, _, arguments} -> List.last(arguments)[:do]
    {:live, meta, [path, view | _]} -> {:get, meta, [path, view, :live]}
    {word, _, arguments} when word in ~w(pipeline pipe_through import live_dashboard def defp)a and is_list(arguments) -> nil
    other -> other
  end)

for {module, _} <- Code.compile_quoted(router), function_exported?(module, :__routes__, 0), route <- Phoenix.Router.routes(module) do
  method = if route.verb == :*, do: "ANY", else: String.upcase("#{route.verb}")
  handler = if is_atom(route.plug_opts) and route.plug_opts != :live, do: route.plug_opts
  IO.puts("ROUTE\t#{method}\t#{route.path}\t#{handler}")
end
