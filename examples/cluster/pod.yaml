# Rostra makes one pod like this for each member and each check, and gives it a name, labels and a deadline.
# Create the Secret first:
#   kubectl -n agents create secret generic agent-keys --from-literal ANTHROPIC_API_KEY=... --from-literal OPENAI_API_KEY=...
apiVersion: v1
kind: Pod
metadata:
  name: rostra
spec:
  containers:
    - name: agent
      image: registry.example.com/rostra-agents:1
      envFrom:
        - secretRef:
            name: agent-keys
      resources:
        requests: {cpu: 500m, memory: 1Gi}
        limits: {memory: 4Gi}
      securityContext:
        allowPrivilegeEscalation: false
  # How long a node may be silent before its workers go on elsewhere. Kubernetes' default is five minutes.
  tolerations:
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
