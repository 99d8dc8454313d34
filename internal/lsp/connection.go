package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// connection carries messages. The library's own ends at the first that is malformed, so only its codec is used.
type connection struct {
	inbox    chan message
	out      io.Writer
	writeErr error
	calls    int64    // how many requests the server has sent
	cancels  sync.Map // by jsonrpc2.ID: the context.CancelFunc of each request that has no answer yet
}

// message is a request, a notification, or the error for what was neither.
type message struct {
	ctx    context.Context
	id     jsonrpc2.ID
	method string
	params []byte
	err    error
}

func connect(ctx context.Context, in io.Reader, out io.Writer) *connection {
	const backlog = 1024
	c := &connection{inbox: make(chan message, backlog), out: out}
	go c.read(ctx, bufio.NewReader(in))
	return c
}

func (c *connection) read(ctx context.Context, in *bufio.Reader) {
	defer close(c.inbox)
	for {
		body, err := readFrame(in)
		if err != nil {
			return
		}
		if m, wanted := c.decode(ctx, body); wanted {
			select {
			case c.inbox <- m:
			case <-ctx.Done():
				return
			}
		}
	}
}

// contentLength is looked for anywhere in a line, so that after a frame of the wrong length the next is still found.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,9})\s*$`)

// readFrame returns a message's body, which is empty if its headers give no length.
func readFrame(in *bufio.Reader) ([]byte, error) {
	for length, headers := 0, 0; ; {
		line, err := in.ReadBytes('\n')
		switch match := contentLength.FindSubmatch(line); {
		case err != nil:
			return nil, err
		case match != nil:
			length, _ = strconv.Atoi(string(match[1]))
			headers++
		case len(bytes.TrimSpace(line)) > 0:
			headers++
		case headers > 0:
			return io.ReadAll(io.LimitReader(in, int64(length)))
		}
	}
}

func (c *connection) decode(ctx context.Context, body []byte) (m message, wanted bool) {
	decoded, err := jsonrpc2.DecodeMessage(body)
	switch d := decoded.(type) {
	case *jsonrpc2.Call:
		ctx, cancel := context.WithCancel(ctx)
		c.cancels.Store(d.ID(), cancel)
		return message{ctx: ctx, id: d.ID(), method: d.Method(), params: d.Params()}, true
	case *jsonrpc2.Notification:
		if d.Method() != protocol.MethodCancelRequest {
			return message{ctx: ctx, method: d.Method(), params: d.Params()}, true
		}
		c.cancel(d.Params())
	}
	return message{err: err}, err != nil // no response needs reading
}

func (c *connection) cancel(params []byte) {
	var p protocol.CancelParams
	if protocol.Unmarshal(params, &p) != nil {
		return
	}
	switch id := p.ID.(type) {
	case protocol.Integer:
		c.release(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		c.release(jsonrpc2.NewStringID(string(id)))
	}
}

func (c *connection) release(id jsonrpc2.ID) {
	if cancel, found := c.cancels.LoadAndDelete(id); found {
		cancel.(context.CancelFunc)()
	}
}

func (c *connection) reply(to message, result any, err error) {
	c.release(to.id)
	var encoded []byte
	if err == nil {
		encoded, err = protocol.Marshal(result)
	}
	if err != nil && !errors.As(err, new(*jsonrpc2.Error)) {
		err = jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	c.write(jsonrpc2.NewResponse(to.id, encoded, err), nil)
}

func (c *connection) notify(method string, params any) {
	encoded, err := protocol.Marshal(params)
	c.write(jsonrpc2.NewNotification(method, encoded), err)
}

// ask sends a request that has no parameters, and whose answer does not matter.
func (c *connection) ask(method string) {
	c.calls++
	c.write(jsonrpc2.NewCall(jsonrpc2.NewNumberID(c.calls), method, nil), nil)
}

func (c *connection) write(m jsonrpc2.Message, err error) {
	var body []byte
	if err == nil {
		body, err = jsonrpc2.EncodeMessage(m)
	}
	if err == nil {
		_, err = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	c.writeErr = errors.Join(c.writeErr, err)
}
