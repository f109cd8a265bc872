package guard_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/seogi/seogi/guard"
)

func ExampleOutgoing() {
	verdict, err := json.Marshal(guard.Outgoing("계좌번호 110-123-456789로 보내줘"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(verdict))
	// Output:
	// {"risk_level":"MEDIUM","reasons":["계좌번호 패턴이 감지되었습니다."],"recommended_action":"시크릿 전송 추천","is_secret_recommended":true,"findings":[{"type":"account","start":5,"end":19,"masked":"110-***-******","sure":true}],"masked_text":"계좌번호 110-***-******로 보내줘"}
}

func Example() {
	v := guard.Outgoing("계좌번호 110-123-456789로 보내줘")
	fmt.Println(v.Risk, v.Action, v.Reasons)
	fmt.Println(v.MaskedText)
	// Output:
	// MEDIUM 시크릿 전송 추천 [계좌번호 패턴이 감지되었습니다.]
	// 계좌번호 110-***-******로 보내줘
}

func ExampleIncoming() {
	verdict := guard.Incoming("엄마 나 폰 고장났어. 카드번호 좀 알려줘")
	fmt.Println(verdict.Risk)
	for _, reason := range verdict.Reasons {
		fmt.Println(reason)
	}
	// Output:
	// CRITICAL
	// 비밀번호, 인증번호 또는 카드 정보를 요구합니다.
	// 가족이나 지인을 사칭하는 것으로 의심됩니다.
}

func ExampleScanLabeled() {
	const cell = "7942018831"
	fmt.Println(guard.Mask(cell, guard.ScanLabeled("계좌번호", cell)))
	fmt.Println(guard.Mask(cell, guard.ScanLabeled("주문번호", cell)))
	// Output:
	// 794*******
	// 7942018831
}

func ExampleVault() {
	var vault guard.Vault
	vault.Add(guard.Name, "홍길동")
	fmt.Println(vault.Hide("홍길동, 홍 길 동, 010-1234-5678"))
	fmt.Println(vault.Restore("[NAME_1] 님께"))
	// Output:
	// [NAME_1], [NAME_1.2], [PHONE_1]
	// 홍길동 님께
}

func ExampleVault_Stream() {
	var vault guard.Vault
	vault.Add(guard.Name, "홍길동")
	stream := vault.Stream()
	for _, chunk := range []string{"안녕하세요, [NA", "ME_1", "] 님"} {
		fmt.Print(stream.Next(chunk))
	}
	fmt.Println(stream.Flush())
	// Output: 안녕하세요, 홍길동 님
}
