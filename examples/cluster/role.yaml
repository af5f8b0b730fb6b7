# All that Rostra needs, in one namespace. Bind it to yourself:
#   kubectl -n agents apply -f role.yaml
#   kubectl -n agents create rolebinding rostra --role rostra --user YOU
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: rostra
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, delete]
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
