<?php
// Loads an application's routes into Laravel's router, and prints them with their names:
//   php laravel.php FRAMEWORK_SOURCE [ROUTE_PROVIDER]
// Laravel's own dependencies are Debian's. Without a provider, bootstrap/app.php says where the routes are.

use Illuminate\Foundation\Application;
use Illuminate\Support\Facades\Facade;

error_reporting(E_ERROR);
[, $framework] = $argv;
$composer = json_decode(file_get_contents('composer.json'), true);
$folders = $composer['autoload']['psr-4'] + ['Illuminate\\' => "$framework/src/Illuminate/"];
$folders['Illuminate\\Support\\'] = array_map(
    fn ($part) => "$framework/src/Illuminate/$part/",
    ['Collections', 'Macroable', 'Conditionable', 'Reflection'],
);
spl_autoload_register(function ($class) use ($folders) {
    foreach ($folders as $prefix => $places) {
        foreach (str_starts_with($class, $prefix) ? (array) $places : [] as $place) {
            $file = rtrim($place, '/') . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
            if (is_file($file)) return require $file;
        }
    }
});
foreach (glob("$framework/src/Illuminate/*/{helpers,functions}.php", GLOB_BRACE) as $file) require $file;
foreach (['Psr/Container', 'Symfony/Component/HttpKernel', 'Symfony/Component/Routing', 'Doctrine/Inflector', 'Carbon', 'Dotenv'] as $part) {
    require_once "/usr/share/php/$part/autoload.php";
}
foreach (Facade::defaultAliases() as $alias => $class) {
    spl_autoload_register(fn ($wanted) => $wanted === $alias && class_alias($class, $alias));
}

// The router checks that an invoked controller has its method, which would load the rest of the application.
// The application's own facades say yes to everything, so that optional routes are declared.
spl_autoload_register(function ($class) {
    if (!preg_match('/^(?!Illuminate)(.*)\\\\(\w+Controller|Assert|(?<=Facades\\\\)\w+)$/', $class, $parts)) return;
    eval("namespace $parts[1]; class $parts[2] { function __invoke() {} static function __callStatic(\$a, \$b) { return true; } }");
}, prepend: true);

$app = isset($argv[2]) ? new Application(getcwd()) : require 'bootstrap/app.php';
Facade::setFacadeApplication($app);
$app->instance('config', new Illuminate\Config\Repository());
$app->instance('files', new Illuminate\Filesystem\Filesystem());
$app->instance('request', Illuminate\Http\Request::create('/'));
$app->instance('env', 'local');
foreach ([Illuminate\Cache\RateLimiter::class, Illuminate\Contracts\Broadcasting\Factory::class] as $unused) {
    $app->instance($unused, new class { function __call($name, $arguments) {} });
}
Illuminate\Foundation\Support\Providers\EventServiceProvider::disableEventDiscovery();
if (isset($argv[2])) $app->register($argv[2]);
$app->boot();

foreach ($app['router']->getRoutes() as $route) {
    $methods = count($route->methods()) > 6 ? ['ANY'] : array_diff($route->methods(), ['HEAD']);
    $action = $route->getActionName();
    $handler = $action === 'Closure' || str_contains($action, 'Illuminate') ? '' : explode('@', "$action@__invoke")[1];
    foreach ($methods as $method) {
        echo implode("\t", ['ROUTE', $method, '/' . ltrim($route->uri(), '/'), $handler, $route->getName()]), "\n";
    }
}
