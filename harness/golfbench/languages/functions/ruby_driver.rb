# The driver for Ruby functions. Its job and its reports, one on each line, are JSON: see running/inside/messages.py.
require "json"

# A module, so that the solution finds no local variable of ours at the top level.
module GolfbenchDriver
  JOB = JSON.parse(File.read("#{__dir__}/job"), allow_nan: true, max_nesting: false)
  REPORTS = IO.new(3, "w").tap { |file| file.sync = true }

  def self.clock = Process.clock_gettime(Process::CLOCK_MONOTONIC)

  def self.data(value)
    case value
    when nil, true, false, Integer, Float then value
    when Rational then value.denominator == 1 ? value.to_i : value.to_f
    when IO then nil # What `$><<` gives back.
    when Hash then value.to_h { |key, item| [key.to_s, data(item)] }
    when Enumerable then value.to_a.map { |item| data(item) }
    else String.new(value.to_s, encoding: "UTF-8").scrub
    end
  end

  def self.load
    main, entry = TOPLEVEL_BINDING, JOB["entry"].to_sym
    before = Object.private_instance_methods(false)
    value = main.eval(File.read(JOB["path"], encoding: "BOM|UTF-8"), JOB["path"])
    named = main.local_variables.reverse.to_h { |name| [name, main.local_variable_get(name)] }
    (Object.private_instance_methods(false) - before).each { |name| named[name] = main.receiver.method(name) }
    bare = named.value?(value) ? nil : value
    found = [bare, named[entry], named[value], value, *named.values].find { |item| item.respond_to?(:call) }
    found or raise NameError, "the file defines no function #{entry}"
  end

  def self.call_solution(args)
    value = @solution ||= load
    if JOB["curried"]
      value = value.call(*args.shift([value.arity, 1].max)) until args.empty?
    else
      return ["curried", nil] if args.size > 1 && value.arity == 1
      value = value.call(*args)
    end
    return ["curried", nil] if value.is_a?(Proc)
    ["returned", JOB["as_truth"] && !value.nil? && !value.is_a?(IO) ? !!value : data(value)]
  rescue Exception => error
    STDERR.puts error.full_message(highlight: false).lines.grep_v(/#{Regexp.escape(__FILE__)}/) if JOB["explain"]
    [error.is_a?(NoMemoryError) ? "memory" : "crashed", data("#{error.class}: #{error.message.lines.first}")[0, 300]]
  end

  def self.serve
    began, written = clock, 0
    JOB["inputs"].each_with_index do |args, index|
      before = clock
      ending, value = call_solution(args)
      printed = STDOUT.flush.pos rescue -1
      report = JSON.generate([ending, value, clock - before, printed], allow_nan: true, max_nesting: false)
      report = JSON.generate(["output", nil, 0, printed]) if report.bytesize > JOB["output_limit"]
      written += REPORTS.write(report, "\n")
      break if ending != "returned" || printed < 0 || [written, printed].max > JOB["output_limit"]
      break if clock - began > JOB["batch_seconds"] && index > 0
    end
  end
end

GolfbenchDriver.serve
