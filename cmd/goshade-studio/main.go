// Command goshade-studio is what "goshade studio" starts. See "goshade help studio".
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/pkg/browser"

	"github.com/goshade/goshade/internal/studio"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("goshade studio: ")
	var options studio.Options
	list := func(to *[]string) func(string) error {
		return func(text string) error { *to = append(*to, text); return nil }
	}
	flags := flag.NewFlagSet("goshade-studio", flag.ContinueOnError)
	port := flags.Int("port", 0, "the port to serve on")
	noOpen := flags.Bool("no-open", false, "do not open the browser")
	flags.StringVar(&options.Entry, "entry", "", "the fragment shader to show")
	flags.Func("D", "define a macro", list(&options.Defines))
	flags.Func("I", "look for includes in a folder too", list(&options.IncludeFolders))
	flags.BoolVar(&options.Shadertoy, "shadertoy", false, "take a Shadertoy shader")
	flags.BoolVar(&options.Relaxed, "relaxed", false, "take GLSL that was written for OpenGL or WebGL")
	if flags.Parse(os.Args[1:]) != nil {
		os.Exit(1)
	}
	options.Path = flags.Arg(0)
	if err := run(options, *port, !*noOpen); err != nil {
		log.Fatal("error: ", err)
	}
}

func run(options studio.Options, port int, open bool) error {
	if _, err := os.Stat(options.Path); err != nil && options.Path != "" {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s := studio.New(ctx, options)
	url, serve, err := s.Listen(port)
	if err != nil {
		return err
	}
	fmt.Println(url)
	if open {
		browser.Stdout = os.Stderr
		go func() {
			if err := browser.OpenURL(url); err != nil {
				log.Print("open that address yourself: ", err)
			}
		}()
	}
	ended := make(chan error, 2)
	go func() { ended <- serve(ctx) }()
	go func() { ended <- s.Watch(ctx) }()
	return <-ended
}
