# The verdicts of Elixir's compiler. Compiling runs the repository's macros, so give it a scratch copy and no network.
# Each GLOB is compiled in turn. Those outside the repository are its dependencies.
# Usage: unshare -n elixir bench/callers/judges/elixir.exs COPY GLOB…, as in COPY '../decimal/lib/**/*.ex' 'lib/**/*.ex'

defmodule Judge do
  def trace({kind, meta, module, name, arity}, env)
      when kind in [:remote_function, :remote_macro, :imported_function, :imported_macro],
      do: record(env, meta[:line], name, {module, name, arity})

  def trace({kind, meta, name, arity}, env) when kind in [:local_function, :local_macro],
    do: record(env, meta[:line], name, {env.module, name, arity})

  def trace({:on_module, _, _}, env) do
    for {name, _} = function <- Module.definitions_in(env.module) do
      {:v1, _, meta, _} = Module.get_definition(env.module, function)
      :ets.insert(:verdicts, {{:def, env.file, meta[:line], name, {env.module, name}}})
    end

    :ok
  end

  def trace(_, _), do: :ok

  # The arities of a name are its overloads.
  defp record(env, line, name, {module, name, _}) do
    :ets.insert(:verdicts, {{:call, env.file, line, name, {module, name}}})
    :ok
  end

  def print(root) do
    all = for {verdict} <- :ets.tab2list(:verdicts), String.starts_with?(elem(verdict, 1), root), File.exists?(elem(verdict, 1)), do: verdict

    for {file, verdicts} <- Enum.group_by(all, &elem(&1, 1)) do
      lines = file |> File.read!() |> String.split("\n") |> List.to_tuple()
      # A function can be asked for only by its file and its name.
      homes = for({:def, _, _, name, key} <- verdicts, uniq: true, do: {name, key}) |> Enum.frequencies_by(&elem(&1, 0))

      # What a macro generates is not written on its line.
      for {kind, _, line, name, key} <- verdicts,
          line in 1..tuple_size(lines),
          "#{name}" =~ ~r/^\w+[?!]?$/,
          elem(lines, line - 1) =~ ~r/(?<![\w:@])#{Regex.escape("#{name}")}(?![\w?!:])/,
          kind == :call or homes[name] == 1 do
        {key, place} = {inspect(inspect(key)), ~s("path":"#{Path.relative_to(file, root)}","line":#{line})}
        fields = if kind == :def, do: ~s("def":#{key},"name":"#{name}"), else: ~s("call":"#{name}","to":#{key})
        IO.puts("{#{fields},#{place}}")
      end
    end
  end
end

[root | globs] = System.argv()
File.cd!(root)
:ets.new(:verdicts, [:named_table, :public])
Mix.start()
ExUnit.start(autorun: false)
Code.put_compiler_option(:tracers, [Judge])
output = Process.group_leader()
Process.group_leader(self(), Process.whereis(:standard_error))
for glob <- globs, do: glob |> Path.wildcard() |> Enum.map(&Path.expand/1) |> Kernel.ParallelCompiler.compile()
Process.group_leader(self(), output)
Judge.print(File.cwd!() <> "/")
