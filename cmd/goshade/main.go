// Command goshade compiles shaders to SPIR-V, and checks, rewrites, describes and runs modules.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// commands lists the subcommands, in the order of the help text.
var commands = [...]*command{
	&compileCommand,
	&checkCommand,
	&translateCommand,
	&validateCommand,
	&linkCommand,
	&genCommand,
	&asCommand,
	&disCommand,
	&reflectCommand,
	&graphCommand,
	&optCommand,
	&runCommand,
	&studioCommand,
	&lspCommand,
	&linksCommand,
	&completionCommand,
	&helpCommand,
}

// command describes a subcommand.
type command struct {
	name     string
	operands string // as the usage line shows them
	summary  string // one line, with no full stop
	details  string // more for --help, if any
	new      func() action

	// These are for a command that stands in for another program.
	release string // of that program, whose flags it follows; build systems look for it in what --version prints
	anyCase bool   // long flags may be in any case
}

// action is one use of a subcommand: flags binds the command line to it, then run does the work.
type action interface {
	flags() []flag
	run(c *console, operands []string) error
}

func main() {
	reserveStack(0)
	delayCollector()
	os.Exit(execute(&console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, files: &outputFiles{ownsProcess: true}}, os.Args))
}

// execute runs a command line, the program's name included, and returns the exit status.
func execute(c *console, argv []string) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			status = c.finish(&crash{cause}, argv)
		}
	}()
	if c.files == nil {
		c.files = new(outputFiles)
	}
	return c.finish(dispatch(c, argv), argv)
}

func dispatch(c *console, argv []string) (err error) {
	cmd, invocation, args := disguiseOf(argv[0]), filepath.Base(argv[0]), argv[1:]
	switch {
	case cmd != nil:
	case len(args) == 0 || asksForHelp(args[0]):
		writeOverview(c.stdout)
		return nil
	case args[0] == "--version" || args[0] == "-v":
		return c.write("-", []byte("goshade "+version()+"\n"))
	case args[0] == completionRequest:
		return complete(c, args[1:])
	default:
		if cmd, err = findCommand(args[0]); err != nil {
			return err
		}
		invocation, args = "goshade "+cmd.name, args[1:]
	}
	if slices.ContainsFunc(args, asksForHelp) {
		cmd.writeHelp(c.stdout, invocation)
		return nil
	}
	if cmd.release != "" && slices.Contains(args, "--version") {
		return c.write("-", []byte(cmd.release+"\nThis is goshade "+version()+", which takes that release's flags.\n"))
	}
	return cmd.start(c, args)
}

func findCommand(name string) (*command, error) {
	var names []string
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	closest := diag.Closest(name, slices.Values(names))
	if i := slices.IndexFunc(names, func(whole string) bool { return strings.HasPrefix(whole, name) }); i >= 0 {
		closest = names[i]
	}
	if strings.HasPrefix(name, "-") {
		return nil, fmt.Errorf("a command must come before the flag %s; goshade --help lists them", name)
	} else if closest != "" {
		return nil, fmt.Errorf("unknown command %q; did you mean %s?", name, closest)
	}
	return nil, fmt.Errorf("unknown command %q; goshade --help lists them", name)
}

func asksForHelp(arg string) bool { return arg == "--help" || arg == "-h" }

func (cmd *command) start(c *console, args []string) error {
	action := cmd.new()
	flags := action.flags()
	if cmd.anyCase {
		args = foldCase(flags, args)
	}
	operands, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	return action.run(c, operands)
}
