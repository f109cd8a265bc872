package agent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// A run waits for approval as a state, which could be stored in between.
func Example() {
	type booking struct {
		Room string `json:"room" jsonschema:"the room's number"`
	}
	book := agent.NewTool("book_room", "Book a meeting room.", func(_ context.Context, _ *agent.Invocation, in booking) (string, error) {
		return "booked " + in.Room, nil
	})
	loop := &agent.Loop{
		Tools: []agent.Tool{book},
		Model: llmtest.Script(
			llmtest.Call("book_room", `{"room": "301"}`),
			llmtest.Say(`{"outcome": "success", "next": "complete"}`),
			llmtest.Say("301호를 예약했습니다."),
		),
	}

	s := agent.NewState("run-1", agent.Task{Messages: []llm.Message{llm.User("301호 예약해 줘")}})
	for s.Phase != agent.PhaseDone {
		var err error
		if call, ok := s.Awaiting(); ok {
			fmt.Printf("approve %s %s\n", call.Tool, call.Arguments)
			s, err = s.Decide(call.Approve("manager"))
		} else {
			s, err = loop.Step(context.Background(), s)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(s.End.Reason, s.Result.Answer)
	// Output:
	// approve book_room {"room":"301"}
	// completed 301호를 예약했습니다.
}
