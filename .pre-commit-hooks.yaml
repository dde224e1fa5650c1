- id: repolore
  name: repolore
  description: Fails when the change leaves something broken, and prints what it likely forgot.
  entry: repolore impact --check
  language: node
  pass_filenames: false
  always_run: true
  verbose: true
