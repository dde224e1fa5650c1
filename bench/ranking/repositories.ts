import type { CommitRange } from "./scenes.ts";

/** The GitHub repositories that the weights are fitted on. The commits from `base` to `tip` are replayed. */
export const REPOSITORIES: readonly CommitRange[] = [
  { repo: "pallets/flask", base: "fab26dcbe921", tip: "2ac89889f4cc" },
  { repo: "honojs/hono", base: "cea3fb09a1d6", tip: "28a9c128912d" },
  { repo: "google/gson", base: "893a7e1c5c33", tip: "9835b6f90192" },
  { repo: "BurntSushi/ripgrep", base: "eab044d829e1", tip: "3fce3b5bb023" },
  { repo: "redis/redis", base: "4b281ce51997", tip: "4f8cdc2a1ea5" },
  { repo: "prometheus/prometheus", base: "3a5a2c00218c", tip: "d15adb9ad7e5" },
  { repo: "vitejs/vite", base: "b9187e04e816", tip: "a98c8d95d552" },
  { repo: "jellyfin/jellyfin", base: "b015d2d21930", tip: "c3ed1407ca69" },
  { repo: "JamesNK/Newtonsoft.Json", base: "49aa983af062", tip: "09bb545d7296" },
  { repo: "facebook/rocksdb", base: "141a1f0abfe7", tip: "1dfa7297933d" },
  { repo: "fmtlib/fmt", base: "6caff7ed9ce3", tip: "60ccad511fd6" },
  { repo: "tokio-rs/tokio", base: "1b3d3e7cd67d", tip: "ea91b33ca57f" },
  { repo: "cli/cli", base: "b215d03e7b59", tip: "44ee17760709" },
  { repo: "pytest-dev/pytest", base: "a72660795b63", tip: "df87db7b0462" },
  { repo: "curl/curl", base: "893206382839", tip: "5c61e168698a" },
  { repo: "mockito/mockito", base: "d4180a27156b", tip: "ee8a330da021" },
  { repo: "fastify/fastify", base: "60a0c90d0318", tip: "83e69762aff0" },
  { repo: "spring-projects/spring-framework", base: "77bc13dc8c43", tip: "91eb42645e26" },
];
