package cluster

import (
	"bytes"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

var newHistory = flag.String("new-history", "", "record today's workflow in testdata/`NAME`.json; never rewrite a released one")

func (r *rig) workflowID(state string) string { return ticket{Dir: r.dir, State: state}.workflowID() }

// history returns the last run of the job that uses a state directory.
func (r *rig) history(state string) *history.History {
	var h history.History
	events := r.client.GetWorkflowHistory(r.Context(), r.workflowID(state), "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		r.must(err)
		h.Events = append(h.Events, event)
	}
	return &h
}

func (*rig) mostAttempts(h *history.History) (most int32) {
	for _, event := range h.Events {
		most = max(most, event.GetActivityTaskStartedEventAttributes().GetAttempt())
	}
	return most
}

// recordHistory runs a job that goes through every stage.
func recordHistory(t *testing.T, name string) {
	r := newRig(t).startServer()
	r.startWorker()
	r.writeInputs(2, 10)
	r.start(program, "check", "in", "--state", "state", "--dedupe", "--max-failed", "100%").exits(0, "")
	h := r.history("state")
	for _, event := range h.Events {
		inputs := event.GetWorkflowExecutionStartedEventAttributes().GetInput().GetPayloads()
		for _, input := range append(inputs, event.GetActivityTaskScheduledEventAttributes().GetInput().GetPayloads()...) {
			input.Data = bytes.ReplaceAll(input.Data, []byte(r.dir), []byte("/data"))
		}
	}
	text, err := temporalproto.CustomJSONMarshalOptions{Indent: " "}.Marshal(h)
	r.must(err)
	host, err := os.Hostname()
	r.must(err)
	text = regexp.MustCompile(`\b`+regexp.QuoteMeta(host)+`\b`).ReplaceAll(text, []byte("host"))
	r.must(os.WriteFile(name, append(text, '\n'), 0o666))
}

// A job that is running when workers are upgraded must be able to go on.
func TestReplay(t *testing.T) {
	if *newHistory != "" {
		recordHistory(t, filepath.Join("testdata", *newHistory+".json"))
	}
	histories, _ := filepath.Glob("testdata/*.json")
	if len(histories) == 0 {
		t.Fatal("there is no recorded history")
	}
	replayer := worker.NewWorkflowReplayer()
	replayer.RegisterWorkflowWithOptions(runJob, workflow.RegisterOptions{Name: workflowName})
	for _, name := range histories {
		if err := replayer.ReplayWorkflowHistoryFromJSONFile(log.NewStructuredLogger(slog.New(slog.DiscardHandler)), name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
