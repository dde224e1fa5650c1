// Loads an application's module and prints its routes: java JudgeKt CLASS FUNCTION

import io.ktor.server.application.*
import io.ktor.server.cio.*
import io.ktor.server.engine.*
import io.ktor.server.routing.*

fun main(arguments: Array<String>) {
    embeddedServer(CIO, port = 0) {
        Class.forName(arguments[0]).getMethod(arguments[1], Application::class.java).invoke(null, this)
        for (route in routing { }.getAllRoutes()) {
            val selectors = generateSequence(route) { it.parent }.map { it.selector }
            val method = selectors.filterIsInstance<HttpMethodRouteSelector>().firstOrNull()?.method?.value ?: "ANY"
            val path = route.toString().replace(Regex("/\\([^/]*\\)"), "").ifEmpty { "/" }
            val isLibrary = selectors.any { "static" in it.toString() }
            println("ROUTE\t$method\t$path\t${if (isLibrary) "(library)" else ""}")
        }
        Runtime.getRuntime().halt(0)
    }.start(wait = true)
}
