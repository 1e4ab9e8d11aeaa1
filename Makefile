# plugins/ is also a drop folder, so its packages are named and never matched.
EXAMPLES := $(shell sed -n 's|^//go:embed plugins/|plugins/|p' main.go)
PACKAGES := . ./app/... ./assets/... ./chat/... ./pluginapi/... ./plugins/builtin/... \
	./renderer/... ./tts/... ./ui/... $(addprefix ./,$(EXAMPLES))

# The end-to-end tests build the program themselves, which the test cache cannot see.
GOTEST := TOMO_TEST_WINDOW=1 go test -count=1 -timeout 20m

.PHONY: run build test race interop vet lint bench bench-kernel generate

run: ## Build and start Tomo; in the terminal if there is no display
ifeq ($(DISPLAY)$(filter-out Linux,$(shell uname)),)
	CGO_ENABLED=0 go build -ldflags='-s -w' -o tomo .
else
	@.scripts/packages build desktop
	CGO_ENABLED=1 go build -ldflags='-s -w' -o tomo .
endif
	./tomo $(ARGS)

build: ## Build ./tomo with its window
	@.scripts/packages build
	CGO_ENABLED=1 go build -ldflags='-s -w' -o tomo .

test: ## Run every test that needs no model, the window tests too
	@.scripts/packages build desktop test
	$(GOTEST) $(PACKAGES)

race: ## Run the in-process tests under the race detector
	@.scripts/packages build desktop
	$(GOTEST) -race ./app/... ./chat/... ./renderer/... ./tts/... ./plugins/builtin/...

interop: ## Run the tests that need real model servers, MCP servers or Chromium, with MODEL=file.gguf
	@.scripts/packages build desktop test browser
	.scripts/mcp-servers
	@.scripts/conda-tool whisper-server 'whisper.cpp=1.8.3'
	.scripts/with-llama "$(MODEL)" .scripts/with-ollama "$(MODEL)" env PATH="$$PATH:$(CURDIR)/.tools/whisper-server/bin" $(GOTEST) -p 1 -tags interop -run 'Interop|Real' -v ./plugins/builtin/... ./ui/e2e

vet:
	@.scripts/packages build
	go vet -tags interop $(PACKAGES)
	CGO_ENABLED=0 go vet .

lint: vet ## Run go vet and golangci-lint
	@.scripts/conda-tool golangci-lint 'golangci-lint=2.12'
	.tools/golangci-lint/bin/golangci-lint run $(PACKAGES)

bench: $(if $(ARGS),,bench-kernel) ## Print Tomo's speed beside its floors
	@.scripts/packages build desktop test
	go run ./ui/bench $(ARGS)

bench-kernel: ## The part of that which needs no window
	@.scripts/packages test
	CGO_ENABLED=0 go test -tags interop -p 1 -run '^$$' -bench . ./ui/bench ./plugins/builtin/fs ./plugins/builtin/memory

generate: ## Rewrite the generated files, after a change to pluginapi
	go generate ./app/...
