<?php
// The calls that a test suite really makes, of those that name the function which they run. It needs Xdebug, and runs
// the repository's code, so give it a scratch copy and no network. The verdicts go to the file that VERDICTS names.
// Usage, in that copy: VERDICTS=FILE unshare -n php -d xdebug.mode=trace -d auto_prepend_file=php_trace.php PHPUNIT …

namespace Judge;

function functionNamed(string $traced): ?\ReflectionFunctionAbstract
{
    try {
        $parts = preg_split('/->|::/', $traced);
        return count($parts) === 2 ? new \ReflectionMethod(...$parts) : new \ReflectionFunction($traced);
    } catch (\ReflectionException) {
        // A closure, or a name that `__call` answers to.
        return null;
    }
}

function lineAt(string $path, int $line): string
{
    static $files = [];
    return ($files[$path] ??= is_file($path) ? file($path) : [])[$line - 1] ?? '';
}

/** A trait's method is reported as one of the class that uses it, so the type is read from the file. */
function typeAbove(string $path, int $line): string
{
    for (; $line > 0; $line--) {
        if (preg_match('/^\s*(?:\w+ )*(?:class|trait|enum) (\w+)/', lineAt($path, $line), $found)) return "$found[1].";
    }
    return '';
}

function verdictsIn(string $trace, string $root): \Generator
{
    $calls = [];
    for ($file = fopen($trace, 'r'); $row = fgets($file);) {
        $fields = explode("\t", rtrim($row));
        if (($fields[2] ?? '') === '0') $calls["$fields[5] $fields[8] $fields[9]"] = [$fields[5], $fields[8], (int) $fields[9]];
    }
    foreach ($calls as [$traced, $path, $line]) {
        $function = functionNamed($traced);
        $name = $function?->getShortName();
        if (!$name || !str_starts_with($path, $root) || !preg_match("/(?<!function )\\b$name\\(/", lineAt($path, $line))) continue;
        [$home, $start] = [(string) $function->getFileName(), $function->getStartLine()];
        // A mock's method is made from a string, and says nothing of what the line means.
        if ($function->isUserDefined() && !is_file($home)) continue;
        $key = "$home:$start $name";
        yield ['call' => $name, 'path' => substr($path, strlen($root)), 'line' => $line, 'to' => $key];
        if (!str_starts_with($home, $root) || str_contains($traced, '@anonymous')) continue;
        $type = $function instanceof \ReflectionMethod ? typeAbove($home, $start) : '';
        yield ['def' => $key, 'name' => $type . $name, 'path' => substr($home, strlen($root)), 'line' => $start];
    }
}

(function (string $root) {
    ini_set('xdebug.collect_params', '0');
    ini_set('xdebug.use_compression', '0');
    xdebug_set_filter(XDEBUG_FILTER_TRACING, XDEBUG_PATH_INCLUDE, [$root]);
    $trace = xdebug_start_trace(tempnam(sys_get_temp_dir(), 'trace'), XDEBUG_TRACE_COMPUTERIZED | XDEBUG_TRACE_NAKED_FILENAME);
    $process = getmypid();
    register_shutdown_function(function () use ($root, $trace, $process) {
        if (getmypid() !== $process) return;
        xdebug_stop_trace();
        $rows = array_map(fn ($each) => json_encode($each) . "\n", iterator_to_array(verdictsIn($trace, $root), false));
        file_put_contents(getenv('VERDICTS'), array_unique($rows));
        unlink($trace);
    });
})(getcwd() . '/');
