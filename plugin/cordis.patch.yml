- insert:
    - id: dsh-policy
      name: dsh-policy
