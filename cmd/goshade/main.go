// Command goshade compiles shaders to SPIR-V, and checks, rewrites, describes and runs modules.
//
// A run is too short to gain from these features of the runtime, and each costs a little to start.
//
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0
package main

import (
	"os"
	"path/filepath"
	"slices"
)

// commands lists the subcommands, in the order of the help text.
var commands = [...]*command{
	&compileCommand,
	&checkCommand,
	&validateCommand,
	&linkCommand,
	&genCommand,
	&asCommand,
	&disCommand,
	&reflectCommand,
	&graphCommand,
	&optCommand,
	&runCommand,
	&linksCommand,
}

// command describes a subcommand.
type command struct {
	name     string
	operands string // as the usage line shows them
	summary  string // one line, with no full stop
	details  string // more for --help, if any
	new      func() action
}

// action is one use of a subcommand: flags binds the command line to it, then run does the work.
type action interface {
	flags() []flag
	run(c *console, operands []string) error
}

func main() {
	growStack(0)
	delayCollector()
	os.Exit(execute(&console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}, os.Args))
}

// execute runs a command line, the program's name included, and returns the exit status.
func execute(c *console, argv []string) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			status = c.finish(&crash{cause}, argv)
		}
	}()
	return c.finish(dispatch(c, argv), argv)
}

// dispatch starts a subcommand directly when it can, because building cobra's tree
// would cost as much as compiling a small shader.
func dispatch(c *console, argv []string) error {
	args := argv[1:]
	wantsHelp := slices.ContainsFunc(args, asksForHelp)
	switch cmd := disguiseOf(argv[0]); {
	case cmd != nil && wantsHelp:
		cmd.writeHelp(c.stdout, filepath.Base(argv[0]))
		return nil
	case cmd != nil:
		return cmd.start(c, args)
	case len(args) > 0 && !wantsHelp:
		for _, cmd := range commands {
			if cmd.name == args[0] {
				return cmd.start(c, args[1:])
			}
		}
	}
	return runCobra(c, args)
}

func asksForHelp(arg string) bool { return arg == "--help" || arg == "-h" }

func (cmd *command) start(c *console, args []string) error {
	action := cmd.new()
	operands, err := parseFlags(action.flags(), args)
	if err != nil {
		return err
	}
	return action.run(c, operands)
}
