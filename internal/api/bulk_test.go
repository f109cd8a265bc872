package api_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/seogi/seogi/internal/api"
)

func TestLongRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var read atomic.Int32
		finish := make(chan struct{})
		s := api.New(api.Options{})
		s.Handle("POST /", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if _, err := io.Copy(io.Discard, r.Body); err == nil {
				read.Add(1)
			}
			<-finish
		}))
		post := func(body []byte) {
			r := httptest.NewRequest(http.MethodPost, "http://127.0.0.1/", bytes.NewReader(body))
			go s.ServeHTTP(httptest.NewRecorder(), r)
		}
		wantRead := func(want int32) {
			t.Helper()
			if synctest.Wait(); read.Load() != want {
				t.Errorf("%d requests were read, want %d", read.Load(), want)
			}
		}
		long := make([]byte, 2<<20)
		for range 20 {
			post(long)
		}
		wantRead(16)
		post([]byte("short"))
		wantRead(17)
		close(finish)
		wantRead(21)
	})
}
