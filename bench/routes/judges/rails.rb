# Draws config/routes.rb into Rails's route set, and prints it with each route's name. Other constants are stubs.
require "action_controller/railtie"

class Stub
  def self.method_missing(*) = self
  def self.const_missing(*) = self
  def self.call(*) = nil
  def self.matches?(*) = true
end

class Judged < Rails::Application
  config.root = Dir.pwd
  def method_missing(name, *) = name.to_s
end

# Another gem's words add no route of the application's own, but may hold some.
class ActionDispatch::Routing::Mapper
  def method_missing(*, **, &block) = block&.call
end

def Object.const_missing(*) = Stub

Rails.application.routes.draw_paths << Pathname("config/routes")
load "config/routes.rb"
Rails.application.routes.routes.each do |route|
  path = route.path.spec.to_s.delete_suffix("(.:format)")
  handler = route.app.app == Stub ? "(library)" : route.defaults[:action]
  (route.verb.empty? ? ["ANY"] : route.verb.split("|")).each { |method| puts ["ROUTE", method, path, handler, route.name].join("\t") }
end
