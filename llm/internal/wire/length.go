package wire

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/llm"
)

// A length is a request's size in tokens, as far as it can be told without the
// model's tokenizer.
type length struct {
	// least is a count that no tokenizer goes under, and likely a usual one.
	least, likely int
}

func measure(req llm.Request) length {
	var words, ascii, other int
	count := func(text string) {
		inWord := false
		for _, r := range text {
			isLetter := unicode.IsLetter(r) || unicode.IsDigit(r)
			if isLetter && !inWord {
				words++
			}
			if inWord = isLetter; r < utf8.RuneSelf {
				ascii++
			} else {
				other++
			}
		}
	}
	count(req.System)
	for _, m := range req.Messages {
		count(m.Text)
	}
	// Only the messages' text is sure to reach the model as it is.
	least := words
	for _, m := range req.Messages {
		for _, call := range m.ToolCalls {
			count(string(call.Arguments))
		}
	}
	for _, tool := range req.Tools {
		count(tool.Description + string(tool.Parameters))
	}
	return length{least, max(least, ascii/4+other*3/4)}
}

func (l length) fits(window int) error {
	if window > 0 && l.likely > window {
		return &llm.Error{Kind: llm.ErrTooLong, Detail: fmt.Sprintf("about %d tokens, and it reads %d", l.likely, window)}
	}
	return nil
}

// wasRead notices a server that cut the prompt and said nothing: it counted
// impossibly few tokens, or too few and just as many as fill a usual window.
func (l length) wasRead(counted int) error {
	const usualWindow = 1024
	fillsWindow := (counted+1)%usualWindow <= 1
	if counted >= usualWindow/2 && (counted < l.least || fillsWindow && counted < l.likely*9/10) {
		return &llm.Error{Kind: llm.ErrTooLong, Detail: fmt.Sprintf("the server read only %d of about %d tokens", counted, l.likely)}
	}
	return nil
}
