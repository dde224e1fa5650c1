# The calls that a test suite really makes, of those that name the method which they run.
# It runs the repository's code, so give it a scratch copy and no network.
# Usage, in that copy: unshare -n ruby -Ilib -Itest ruby_trace.rb TEST_FILE… > verdicts.jsonl

require "json"
require "set"

root = "#{Dir.pwd}/"
output = $stdout.dup
$stdout.reopen($stderr)
calls = Set.new
trace = TracePoint.new(:call) do |call|
  site = caller_locations(2, 1).first
  next unless site&.absolute_path&.start_with?(root) && call.callee_id == call.method_id
  calls << [site.absolute_path, site.lineno, call.method_id.to_s, call.path, call.lineno, call.defined_class]
end

# Registered first, so that it runs after the tests.
at_exit do
  trace.disable
  lines = Hash.new { |known, path| known[path] = File.file?(path) ? File.readlines(path).map(&:scrub) : [] }
  verdicts = calls.flat_map do |path, line, name, home, home_line, owner|
    word = /(?<![\w@:$])#{Regexp.escape(name)}(?![\w?!:])/
    text = lines[path][line - 1].to_s
    next [] unless name.match?(/\A\w+[?!]?\z/) && text.match?(word) && !text.match?(/\bdef (self\.)?#{word}/)
    home = File.expand_path(home)
    key = "#{home}:#{home_line}"
    call = { call: name, path: path.delete_prefix(root), line: line, to: key }
    type = Module.instance_method(:to_s).bind_call(owner)[/([A-Z]\w*)>?\z/, 1]
    next [call] unless type && home.start_with?(root) && lines[home][home_line - 1].to_s.match?(/\bdef (self\.)?#{word}/)
    [call, { def: key, name: "#{type}.#{name}", path: home.delete_prefix(root), line: home_line }]
  end
  output.puts(verdicts.uniq.map(&:to_json).sort)
  output.flush
end

files = ARGV.dup
ARGV.clear
trace.enable
files.each do |file|
  require File.expand_path(file)
rescue LoadError => error
  warn "#{file} is left out: #{error.message}"
end
