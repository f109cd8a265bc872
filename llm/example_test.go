package llm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func ExampleGuard() {
	provider := llmtest.Script(llmtest.Say("[NAME_1] 님께 [PHONE_1] 번호로 연락드리겠습니다."))
	model := llm.Guard(provider, llm.Policy{FreeText: true})

	resp, err := model.Generate(context.Background(), llm.Request{
		Messages: []llm.Message{llm.User("김가나(010-2345-6789)에게 보낼 답장을 써 줘")},
		Private:  form.Record{{Key: "이름", Value: "김가나"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(provider.Requests()[0].Messages[0].Text)
	fmt.Println(resp.Message.Text)
	// Output:
	// [NAME_1]([PHONE_1])에게 보낼 답장을 써 줘
	// 김가나 님께 010-2345-6789 번호로 연락드리겠습니다.
}
